// `scheduler.postTask`, `scheduler.yield` and `TaskController`. The queues are the loop's.

const { tasks } = host;
const { AbortController, AbortSignal } = load('abort');
const { expectCallback, nextNumber } = load('callbacks');
const { expose } = load('define');
const { DOMException } = load('dom_exception');
const { defineHandler, eventClass, fire, runSteps, whenAborted } = load('event_target');

/**
 * What a task was posted with. It follows the task through its awaits, for `yield` to inherit.
 * @typedef {{ priority?: string, signal?: AbortSignal }} Context
 */

/**
 * Each `TaskSignal`'s priority, and the tasks that follow it.
 * @type {WeakMap<object, { priority: string, followers: Set<number>, isChanging?: boolean }>}
 */
const signals = new WeakMap();

/** @param {unknown} priority */
function checked(priority) {
  if (['user-blocking', 'user-visible', 'background'].includes(`${priority}`)) return `${priority}`;
  throw new TypeError(
    `The provided value '${priority}' is not a valid enum value of type TaskPriority.`,
  );
}

/**
 * What to do for each signal's waiting tasks if it aborts.
 * @type {WeakMap<AbortSignal, Set<() => void>>}
 */
const onAbort = new WeakMap();

/** @param {AbortSignal} signal */
function abortersOf(signal) {
  if (!onAbort.has(signal)) {
    onAbort.set(signal, new Set());
    whenAborted(signal, () => onAbort.get(signal).forEach((abort) => abort()));
  }
  return onAbort.get(signal);
}

/**
 * Queues a task that calls `callback`, and gives a promise of its result.
 * @param {Context} context
 * @param {(work: object, priority: string) => void} queue
 * @param {() => unknown} [callback]
 */
function schedule(context, queue, callback) {
  const { signal } = context;
  const { promise, resolve, reject } = Promise.withResolvers();
  if (signal?.aborted) {
    reject(signal.reason);
    return promise;
  }
  const number = nextNumber();
  const leader = context.priority === undefined ? signals.get(signal) : undefined;
  const abort = () => {
    tasks.cancel(number);
    reject(signal.reason);
  };
  // The callback is a step of its own, so its microtasks run before the promise is settled.
  function* run() {
    let settle = resolve;
    if (callback) {
      yield () => {
        tasks.setContext(context);
        try {
          settle = resolve.bind(undefined, callback());
        } catch (error) {
          settle = reject.bind(undefined, error);
        }
      };
    }
    leader?.followers.delete(number);
    onAbort.get(signal)?.delete(abort);
    settle();
  }
  queue({ number, run, shown: callback }, context.priority ?? leader?.priority ?? 'user-visible');
  leader?.followers.add(number);
  if (signal) abortersOf(signal).add(abort);
  return promise;
}

class Scheduler {
  /** @param {() => unknown} callback @param {Context & { delay?: number }} [options] */
  postTask(callback, options) {
    try {
      expectCallback('postTask', 'Scheduler', callback);
      const { delay = 0, priority, signal } = options ?? {};
      if (!(delay >= 0 && delay < 2 ** 53))
        throw new TypeError("Value is outside the 'unsigned long long' value range.");
      const context = { priority: priority === undefined ? undefined : checked(priority), signal };
      return schedule(
        context,
        (work, chosen) => tasks.post(work, chosen, Math.trunc(delay)),
        callback,
      );
    } catch (error) {
      return Promise.reject(error);
    }
  }
  yield() {
    return schedule(tasks.context() ?? {}, tasks.postContinuation);
  }
}

const TaskPriorityChangeEvent = eventClass('TaskPriorityChangeEvent', {
  previousPriority: undefined,
});

class TaskSignal extends AbortSignal {
  get priority() {
    return signals.get(this).priority;
  }
  static any() {
    throw host.unsupported('TaskSignal.any');
  }
}
defineHandler(TaskSignal.prototype, 'prioritychange');

class TaskController extends AbortController {
  /** @param {{ priority?: string }} [options] */
  constructor(options) {
    super();
    signals.set(this.signal, {
      priority: checked(options?.priority ?? 'user-visible'),
      followers: new Set(),
    });
    Object.setPrototypeOf(this.signal, TaskSignal.prototype);
  }
  /** @param {string} priority */
  setPriority(priority) {
    const state = signals.get(this.signal);
    const previousPriority = state.priority;
    if (state.isChanging) {
      throw new DOMException(
        'Cannot change priority when a prioritychange event is in progress.',
        'NotAllowedError',
      );
    }
    state.priority = checked(priority);
    if (state.priority === previousPriority) return;
    for (const number of state.followers) tasks.setPriority(number, state.priority);
    state.isChanging = true;
    runSteps(
      fire(this.signal, new TaskPriorityChangeEvent('prioritychange', { previousPriority })),
    );
    state.isChanging = false;
  }
}
expose(Scheduler, TaskSignal, TaskController);

return { scheduler: new Scheduler(), Scheduler, TaskSignal, TaskController };
