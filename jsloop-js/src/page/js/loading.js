// When does each of a page's scripts run?
//
// A plain one runs as soon as the parser reaches its end, and the parser waits for it. A deferred
// script or a module runs once the whole page is parsed, just before DOMContentLoaded. An `async`
// one runs when it arrives, and `load` waits for it. Each is a step, so microtasks follow each.

const { loader } = host;
const { Event, fire, runSteps } = load('event_target');
const tree = load('tree');
const { attribute, stateOf, wrap } = tree;

/** Chromium's parser lets other tasks run once it has been busy for this long. */
const PARSER_BUDGET_MS = 10;

/**
 * @typedef {object} Script
 * @property {HTMLScriptElement} element
 * @property {boolean} isModule
 * @property {string | null} src
 * @property {number} line where its text starts in the program's file
 * @property {number} column
 * @property {boolean} hasArrived
 */

/** @type {Script[]} */
const deferred = [];
/**
 * Scripts that the program has made, and not yet put in the document.
 * @type {Set<HTMLScriptElement>}
 */
const unconnected = new Set();
/** @type {HTMLScriptElement | null} */
let current = null;
/** Whether the parser is waiting for the running script, which may therefore write to it. */
let canWrite = false;
let asyncOnTheirWay = 0;
/** @type {'parsing' | 'running deferred scripts' | 'awaiting async scripts' | 'loaded'} */
let stage = 'parsing';

/**
 * @param {HTMLScriptElement} element
 * @returns {Script | undefined} nothing if it holds data, not code
 */
function scriptOf(element, line = host.place()?.line ?? 1, column = 1) {
  const type = attribute(element, 'type')?.trim().toLowerCase() || 'text/javascript';
  const [isModule, src] = [type === 'module', attribute(element, 'src')?.trim() ?? null];
  if (type === 'importmap') throw host.unsupported('import maps');
  const isClassic =
    /^(?:text|application)\/(?:x-)?(?:java|ecma)script$/.test(type) &&
    attribute(element, 'nomodule') === null;
  if (!tree.isConnected(element) || !(isModule || isClassic)) return undefined;
  if (/^(?:https?:)?\/\//i.test(src))
    throw host.unsupported(`scripts from the network: save ${src} beside the page`);
  const hasArrived = src === null || src.startsWith('data:');
  if (!hasArrived && !loader.canReadFiles)
    throw host.unsupported(`files in the sandbox: put the text of ${src} in the page`);
  return { element, isModule, src, line, column, hasArrived };
}

/**
 * What is queued or reported next belongs to the script's tag, if the page's file has one.
 * @param {Script} script
 */
function arriveAt({ element }) {
  const line = loader.lineOf(tree.handleOf(element));
  if (line) loader.arriveAt(line);
}

/**
 * The steps of running a script.
 * @param {Script} script
 */
function* execute(script, isAwaitedByParser = false) {
  const { element, isModule, src, line, column } = script;
  let isRead = src === null;
  yield () => {
    const outer = [current, canWrite];
    [current, canWrite] = [isModule ? null : element, isAwaitedByParser];
    arriveAt(script);
    try {
      if (src === null) return void loader.runInline(element.text, isModule, line, column);
      const run = loader.readFile(src, isModule);
      isRead = true;
      run();
    } catch (error) {
      if (isRead || error instanceof SyntaxError) load('window').reportError(error);
      else host.printUncaught(`Failed to load ${src}:`, error.message, false);
    } finally {
      [current, canWrite] = outer;
    }
  };
  if (src !== null) yield* fire(element, new Event(isRead ? 'load' : 'error'));
}

/** @param {Script} script @param {() => Iterable<() => void>} then */
function fetchThen(script, then) {
  arriveAt(script);
  loader.fetch(script.src?.startsWith('data:') === false ? script.src : 'script', () => {
    script.hasArrived = true;
    return then();
  });
}

/** @param {Script} script */
function runOnArrival(script) {
  asyncOnTheirWay++;
  loader.notice();
  fetchThen(script, function* () {
    yield* execute(script);
    asyncOnTheirWay--;
    yield* loadIfReady();
  });
}

/**
 * Sets a script aside unless the parser must wait for it, and says whether it did.
 * @param {Script} script
 */
function setAside(script) {
  const { element, isModule, src } = script;
  if (!isModule && (src === null || !(element.async || element.defer))) return false;
  if (element.async) {
    runOnArrival(script);
  } else {
    deferred.push(script);
    loader.notice();
    if (!script.hasArrived) fetchThen(script, runDeferred);
  }
  return true;
}

const noteParsed = () => tree.parsed(loader.takeParsed(tree.listeners.record !== undefined));

let hasPainted = false;

/**
 * The steps of the parser's task.
 * @param {boolean} [isEndQueued] whether the end of the page has already had its turn
 */
function* parse(isEndQueued = false) {
  const started = host.loopTime();
  for (;;) {
    const next = loader.nextScript();
    // The first picture is what the first script finds.
    if (!hasPainted) loader.paint();
    hasPainted = true;
    if (tree.listeners.record) yield noteParsed;
    else noteParsed();
    if (!next) break;

    const script = scriptOf(wrap(next[0]), next[1], next[2]);
    if (!script || setAside(script)) continue;
    if (!script.hasArrived) {
      return fetchThen(script, function* () {
        yield* execute(script, true);
        arriveAt(script);
        host.postTask('parse the page', () => parse());
      });
    }
    yield* execute(script, true);
    if (!isEndQueued && host.loopTime() - started >= PARSER_BUDGET_MS) {
      arriveAt(script);
      return host.postTask('parse the page', () => parse(true));
    }
  }
  if (isEndQueued) yield* end();
  else loader.endLater();
}

/** The steps of the task that ends the loading. */
function* end() {
  yield* setReadyState('interactive');
  stage = 'running deferred scripts';
  yield* runDeferred();
}

function* runDeferred() {
  if (stage !== 'running deferred scripts') return;
  while (deferred[0]?.hasArrived) yield* execute(deferred.shift());
  if (deferred.length > 0) return;
  stage = 'awaiting async scripts';
  yield* fire(wrap(0), new Event('DOMContentLoaded', { bubbles: true }));
  yield* loadIfReady();
}

function* loadIfReady() {
  if (stage !== 'awaiting async scripts' || asyncOnTheirWay > 0) return;
  stage = 'loaded';
  yield* setReadyState('complete');
  yield* fire(globalThis, new Event('load'));
  yield* fire(globalThis, new Event('pageshow'));
}

/** @param {string} state */
function setReadyState(state) {
  loader.setReadyState(state);
  return fire(wrap(0), new Event('readystatechange'));
}

/**
 * `document.write`.
 * @param {string} html
 */
function write(html) {
  if (!canWrite) {
    // A plain script stands at the end of its page's body.
    if (!loader.hasOwnPage && loader.readyState() === undefined)
      return wrap(0).body.insertAdjacentHTML('beforeend', html);
    throw host.unsupported('document.write once the page is parsed, which would replace it');
  }
  for (let next = loader.write(html); ; next = loader.write(next[1])) {
    noteParsed();
    if (!next) return;
    const script = scriptOf(wrap(next[0]));
    if (script && !setAside(script)) runSteps(execute(script, true));
  }
}

/**
 * A script that the program has made runs when it is put in the document.
 * @param {HTMLScriptElement} element
 */
function runOnceConnected(element) {
  stateOf(element).isAsync = true;
  unconnected.add(element);
  tree.listeners.inserted = () => {
    for (const waiting of unconnected) {
      if (!tree.isConnected(waiting) || (!waiting.src && !waiting.text)) continue;
      unconnected.delete(waiting);
      const script = scriptOf(waiting);
      if (script?.isModule || script?.src) runOnArrival(script);
      else if (script) runSteps(execute(script));
    }
  };
}

return {
  parse,
  end,
  write,
  runOnceConnected,
  currentScript: () => current,
  /** @param {HTMLScriptElement} element */
  isAsync: (element) => stateOf(element).isAsync || attribute(element, 'async') !== null,
  /** @param {HTMLScriptElement} element @param {boolean} isAsync */
  setAsync(element, isAsync) {
    stateOf(element).isAsync = false;
    element.toggleAttribute('async', isAsync);
  },
};
