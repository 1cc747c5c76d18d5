// `performance`, and the `perf_hooks` module.

const { lacking, shownAs, tag, unreadable } = load('define');

/** Lets this script construct what the program may not. */
const permit = Symbol('permit');
/** @type {PerformanceEntry[]} */
let entries = [];

const copied = (detail) => (detail == null ? null : load('clone').structuredClone(detail));

class PerformanceEntry {
  #fields;
  static {
    for (const name of ['name', 'entryType', 'startTime', 'duration', 'detail']) {
      function get() {
        return this.#fields[name];
      }
      Object.defineProperty(this.prototype, name, { get, enumerable: true, configurable: true });
    }
  }
  constructor(given = undefined, fields = undefined) {
    if (given !== permit) throw load('errors').illegalConstructor();
    this.#fields = fields;
  }
  toJSON() {
    return { ...this.#fields };
  }
  [host.custom]() {
    return shownAs(this, Object.keys(this.#fields));
  }
}

/** @param {number} time */
function expectTime(time) {
  if (!(time < 0)) return time;
  const message = `${time} is not a valid timestamp`;
  throw load('errors').coded(TypeError, 'ERR_PERFORMANCE_INVALID_TIMESTAMP', message);
}

class PerformanceMark extends PerformanceEntry {
  constructor(name, options = undefined) {
    if (arguments.length === 0) throw load('errors').missingArguments('name');
    const startTime = expectTime(
      load('errors').expectNumber('startTime', options?.startTime ?? host.now()),
    );
    const detail = copied(options?.detail);
    super(permit, { name: `${name}`, entryType: 'mark', startTime, duration: 0, detail });
  }
}

class PerformanceMeasure extends PerformanceEntry {}

/** @param {number | string | undefined} mark a time, or the name of a mark */
function timeOf(mark) {
  if (mark === undefined || typeof mark === 'number') return expectTime(mark);
  const entry = entries.findLast((it) => it.entryType === 'mark' && it.name === `${mark}`);
  if (entry) return entry.startTime;
  const message = `The "${mark}" performance mark has not been set`;
  throw new (load('dom_exception').DOMException)(message, 'SyntaxError');
}

/** Picks the entries with a name and a type, either of which may be left out. */
const matching = (name, type) => (entry) =>
  (name === undefined || entry.name === `${name}`) &&
  (type === undefined || entry.entryType === `${type}`);
const find = (name, type) =>
  entries.filter(matching(name, type)).sort((a, b) => a.startTime - b.startTime);

function clear(name, type) {
  const matches = matching(name, type);
  entries = entries.filter((entry) => !matches(entry));
}

class Performance {
  constructor() {
    throw load('errors').illegalConstructor();
  }
  get timeOrigin() {
    return host.timeOrigin;
  }
  now() {
    return host.now();
  }
  mark(...args) {
    entries.push(new PerformanceMark(...args));
    return entries.at(-1);
  }
  measure(name, from = undefined, to = undefined) {
    if (arguments.length === 0) throw load('errors').missingArguments('name');
    const options = typeof from === 'object' ? { end: to, ...from } : { start: from, end: to };
    const [start, length] = [timeOf(options.start), options.duration];
    const end = timeOf(options.end) ?? (start + length >= 0 ? start + length : host.now());
    const startTime =
      start ?? (options.end !== undefined && length !== undefined ? end - length : 0);
    const fields = { name: `${name}`, entryType: 'measure', startTime, duration: end - startTime };
    entries.push(new PerformanceMeasure(permit, { ...fields, detail: copied(options.detail) }));
    return entries.at(-1);
  }
  getEntries() {
    return find();
  }
  getEntriesByName(name, type = undefined) {
    return find(`${name}`, type);
  }
  getEntriesByType(type) {
    return find(undefined, `${type}`);
  }
  clearMarks(name = undefined) {
    clear(name, 'mark');
  }
  clearMeasures(name = undefined) {
    clear(name, 'measure');
  }
}
tag(Performance, PerformanceMark, PerformanceMeasure);
lacking(
  Performance.prototype,
  'performance',
  `addEventListener clearResourceTimings dispatchEvent eventLoopUtilization markResourceTiming
  removeEventListener setResourceTimingBufferSize timerify toJSON`,
);
const timings = host.isBrowser ? 'memory navigation timing' : 'nodeTiming';
unreadable(Performance.prototype, 'performance', `${timings} onresourcetimingbufferfull`);

const performance = Object.create(Performance.prototype);
const exported = {
  performance,
  Performance,
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
};
return lacking(
  unreadable(exported, 'perf_hooks', 'constants'),
  'perf_hooks',
  `PerformanceObserver PerformanceObserverEntryList PerformanceResourceTiming createHistogram
  eventLoopUtilization monitorEventLoopDelay timerify`,
);
