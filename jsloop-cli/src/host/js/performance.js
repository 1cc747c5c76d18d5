// `performance`, which is also the `perf_hooks` module's.

const entries = [];

function record(entryType, name, startTime, duration) {
  const entry = { name, entryType, startTime, duration, detail: null };
  entries.push(entry);
  return entry;
}

function timeOf(mark, otherwise) {
  if (mark === undefined || typeof mark === 'number') return mark ?? otherwise;
  const entry = entries.findLast((it) => it.entryType === 'mark' && it.name === mark);
  if (entry) return entry.startTime;
  throw new (load('errors').DOMException)(
    `The "${mark}" performance mark has not been set`,
    'SyntaxError',
  );
}

const performance = {
  now: host.now,
  timeOrigin: host.timeOrigin,
  mark: (name) => record('mark', name, host.now(), 0),
  measure(name, from, to) {
    const { start, end } = typeof from === 'object' ? from : { start: from, end: to };
    return record('measure', name, timeOf(start, 0), timeOf(end, host.now()) - timeOf(start, 0));
  },
  getEntries: () => entries.toSorted((a, b) => a.startTime - b.startTime),
  getEntriesByName: (name) => performance.getEntries().filter((it) => it.name === name),
  getEntriesByType: (type) => performance.getEntries().filter((it) => it.entryType === type),
};
host.lacking(performance, 'performance', 'clearMarks clearMeasures eventLoopUtilization timerify');

return host.lacking(
  { performance },
  'perf_hooks',
  'PerformanceObserver createHistogram monitorEventLoopDelay',
);
