// MessageChannel. Each message is a task of the loop's.
//
// A channel has two *ends*, each with an inbox, and a port is the program's handle on an end. When
// a port is transferred, a new port takes over the end, with whatever waits there.

const { expose, hide, lacking, tag } = load('define');
const { Queue } = load('queue');
const { clone, refusal, transfer, transferList } = load('clone');
const {
  Event,
  EventTarget,
  countListeners,
  defineHandler,
  eventClass,
  fire,
  hooks,
  record,
  stateOf,
} = load('event_target');

const MessageEvent = eventClass('MessageEvent', {
  data: null,
  origin: '',
  lastEventId: '',
  source: null,
  ports: Object.freeze([]),
});

lacking(MessageEvent.prototype, 'MessageEvent', 'initMessageEvent');

/** The last message from an end whose port has closed. */
const FAREWELL = Symbol('farewell');

/**
 * @typedef {{ data: unknown, ports: MessagePort[] } | typeof FAREWELL} Message
 * @typedef {{ inbox: Queue<Message>, other: End | null, holder: Holder | null }} End
 */

// Node serves ports in the order in which they were made. 0 is the window's.
let lastNumber = 0;

/** All that the host keeps about a port. */
class Holder {
  number = ++lastNumber;
  /** `null` once the port has been transferred, or has finished closing. @type {End | null} */
  end = null;
  isStarted = false;
  isListening = false;
  isClosed = false;
  isReferenced = false;
  /** Node reads a port until it is empty, even if a listener closes it meanwhile. */
  isBeingRead = false;
  /** How many tasks are on their way to read the inbox. */
  tasks = 0;

  constructor() {
    this.port = Object.create(MessagePort.prototype);
    holders.set(this.port, this);
    record(this.port);
    this.reference(false);
  }

  /** @param {End} end */
  take(end) {
    this.end = end;
    end.holder = this;
    this.schedule();
  }

  /** @param {Message} message */
  send(message) {
    const other = this.end?.other;
    other?.inbox.push(message);
    other?.holder.schedule();
  }

  /** Queues a task for each message that can be read. Even a port that is not started hears a farewell. */
  schedule() {
    const { inbox } = this.end;
    const readable = this.isStarted ? inbox.length : Number(inbox.first === FAREWELL);
    for (; this.tasks < readable; this.tasks++) {
      const isFarewell = this.end.other === null && this.tasks === inbox.length - 1;
      const label = isFarewell ? 'other port closed' : 'message';
      host.postMessage(this.number, label, () => this.read());
    }
  }

  *read() {
    this.tasks--;
    const inbox = this.end?.inbox ?? new Queue();
    if (this.isClosed && !this.isBeingRead) return;
    if (inbox.first === FAREWELL) this.close();
    if (!this.isStarted || typeof inbox.first !== 'object') return;
    const { data, ports } = inbox.shift();
    const event = new MessageEvent('message', { data, ports: Object.freeze(ports) });
    stateOf(event).bare = data;
    this.isBeingRead = !host.isBrowser;
    yield* fire(this.port, event);
    this.isBeingRead &&= inbox.length > 0;
    if (this.end) this.schedule();
  }

  /** In Node a port that is referenced keeps the process alive. */
  reference(isReferenced) {
    if (host.isBrowser) return;
    this.isReferenced = isReferenced && !this.isClosed;
    host.refPort(this.number, this.isReferenced);
    host.holdOpen(this.number, this.isReferenced);
  }

  /** Node finishes closing in the loop's closing phase, and only then tells the other end. */
  close() {
    if (this.isClosed) return;
    this.isClosed = true;
    if (host.isBrowser) return;
    this.reference(false);
    host.whenClosed(() => {
      if (this.end?.other) this.end.other.other = null;
      this.send(FAREWELL);
      this.end = null;
      this.port.dispatchEvent(new Event('close'));
    });
  }
}

/** @type {WeakMap<MessagePort, Holder>} */
const holders = new WeakMap();

/** @param {MessagePort} port */
function holderOf(port) {
  if (!holders.has(port)) throw new TypeError('Illegal invocation');
  return holders.get(port);
}

class Port extends (host.isBrowser ? EventTarget : load('node_event_target').NodeEventTarget) {
  postMessage(value, options = undefined) {
    const holder = holderOf(this);
    if (arguments.length === 0) {
      const message = 'Not enough arguments to MessagePort.postMessage';
      throw load('errors').coded(TypeError, 'ERR_MISSING_ARGS', message);
    }
    const moved = transferList(options);
    if (moved.includes(this)) throw refusal('Transfer list contains source port');
    const isSentToItself = moved.includes(holder.end?.other?.holder.port);
    const message = clone(value, moved);
    if (!isSentToItself) {
      if (!holder.isClosed) holder.send(message);
    } else if (!host.isBrowser) {
      const warning =
        'The target port was posted to itself, and the communication channel was lost';
      load('process').emitWarning(warning);
      holder.close();
    }
  }
  start() {
    const holder = holderOf(this);
    holder.isStarted = true;
    if (holder.end) holder.schedule();
  }
  close(callback) {
    if (typeof callback === 'function') this.once?.('close', callback);
    holderOf(this).close();
  }
  /** In Node the first listener starts the port, and the last one to go stops it. */
  [hooks.listenersChanged](type) {
    if (type !== 'message') return;
    const holder = holderOf(this);
    if (host.isBrowser) {
      if (this.onmessage) this.start();
      return;
    }
    const isListening = countListeners(this, type) > 0;
    if (isListening === holder.isListening) return;
    holder.isListening = holder.isStarted = isListening;
    holder.reference(isListening);
    if (isListening) this.start();
  }
  [transfer]() {
    const holder = holderOf(this);
    if (holder.isClosed) throw refusal('MessagePort in transfer list is already detached');
    const next = new Holder();
    function finish() {
      next.take(holder.end);
      holder.end = null;
      holder.close();
    }
    return { successor: next.port, finish };
  }
  [host.custom]() {
    const { isClosed, isReferenced } = holderOf(this);
    const fields = isClosed ? { active: false } : { active: true, refed: isReferenced };
    return host.isBrowser ? this : `MessagePort [EventTarget] ${host.inspect(fields)}`;
  }
}

if (!host.isBrowser) {
  Object.assign(Port.prototype, {
    ref() {
      holderOf(this).reference(true);
    },
    unref() {
      holderOf(this).reference(false);
    },
    hasRef() {
      return holderOf(this).isReferenced;
    },
  });
}

/** Only a channel makes ports. */
function MessagePort() {
  const message = host.isBrowser ? 'Illegal constructor' : 'Constructor cannot be called';
  throw load('errors').coded(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', message);
}
MessagePort.prototype = hide(Port.prototype, 'constructor', MessagePort);
defineHandler(MessagePort.prototype, 'message');
defineHandler(MessagePort.prototype, 'messageerror');

function MessageChannel() {
  if (!new.target) {
    const message = 'Cannot call constructor without `new`';
    throw load('errors').coded(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', message);
  }
  const one = { inbox: new Queue(), other: null, holder: null };
  one.other = { inbox: new Queue(), other: one, holder: null };
  for (const [name, end] of Object.entries({ port1: one, port2: one.other })) {
    const holder = new Holder();
    holder.take(end);
    this[name] = holder.port;
  }
}
if (host.isBrowser) {
  expose(MessagePort);
  tag(MessageChannel);
}

/** Takes a message out of the inbox at once, without an event. */
function receiveMessageOnPort(port) {
  if (!holders.has(port)) {
    const message = 'The "port" argument must be a MessagePort instance';
    throw load('errors').coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
  }
  const inbox = holderOf(port).end?.inbox;
  return typeof inbox?.first === 'object' ? { message: inbox.shift().data } : undefined;
}

return { MessageChannel, MessagePort, MessageEvent, receiveMessageOnPort };
