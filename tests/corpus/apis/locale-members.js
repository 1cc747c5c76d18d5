// hosts: node
const day = new Date(Date.UTC(2024, 0, 5, 0, 4, 9, 87)), utc = { timeZone: 'UTC' };
for (const attempt of [
  () => [...'_1-a A,bB!Z~0$'].sort((a, b) => a.localeCompare(b)).join(''),
  () => ['résumé', 'resume', 'Resume', 'résume', 'rèsume', 'co-op', 'coop', 'Øre', 'ore', 'ёж', 'еж', 'йод', 'иск', 'a10', 'a9', ''].sort(new Intl.Collator().compare),
  () => [['a10', 'a9'], ['a01', 'a1'], ['1.5', '1.10']].map(([a, b]) => a.localeCompare(b, 'en', { numeric: true })),
  () => ['base', 'accent', 'case', 'variant'].map((sensitivity) => ['á', 'A'].map((it) => 'a'.localeCompare(it, undefined, { sensitivity }))),
  () => [1234567.8915, -0, -0.0001, 1e21, 1e-7, NaN, -Infinity, 12345678901234567890n, [1000, null, [2000]]].map((it) => it.toLocaleString()),
  () => [{ maximumFractionDigits: 2 }, { minimumFractionDigits: 5 }, { style: 'percent' }, { style: 'currency', currency: 'USD' }, { style: 'currency', currency: 'EUR', maximumFractionDigits: 0 }, { minimumIntegerDigits: 6, useGrouping: false }].map((options) => (-1001.005).toLocaleString('en-US', options)),
  () => (1).toLocaleString('en', { minimumFractionDigits: 3, maximumFractionDigits: 1 }),
  () => (1).toLocaleString('en', { style: 'currency' }),
  () => [day.toLocaleString('en-US', utc), day.toLocaleDateString([], utc), day.toLocaleTimeString(undefined, utc), new Intl.DateTimeFormat('en', utc).format(day), new Date(NaN).toLocaleString(), new Intl.NumberFormat().format('1234')],
  () => [{ hour12: false }, { hour: '2-digit', minute: '2-digit' }, { hour: 'numeric' }, { hourCycle: 'h23', hour: 'numeric', minute: 'numeric', second: 'numeric', fractionalSecondDigits: 2 }, { minute: '2-digit', second: '2-digit' }, { timeStyle: 'short' }].map((options) => day.toLocaleTimeString('en-US', { ...utc, ...options })),
  () => [{ weekday: 'long' }, { month: 'short', day: 'numeric' }, { month: 'long', year: 'numeric' }, { dateStyle: 'full', timeStyle: 'medium' }, { dateStyle: 'short' }, { year: 'numeric', month: '2-digit', day: '2-digit' }].map((options) => day.toLocaleString('en-US', { ...utc, ...options })),
  () => ['2024-01-15', '2024-01', '2024-01-15T10:30Z', '2024-01-15T10:30:00.1234+0130', '-000001-02-03T00:00Z', '2024-02-31', '2024-13-01', '2024-01-15T25:00Z', '2024-01-15 10:30 UTC', 'Mon, 15 Jan 2024 10:30:00 GMT+2', 'January 15, 2024 3:00 PM EST', '1/2/99 0:00 Z', '15 jan 24 (note) z', 'nope', ''].map(Date.parse),
  () => { class Day extends Date {} return [new Day(5) instanceof Date, +new Day(5), +new Date(new Date(7)), +new Date({ valueOf: () => '1970-01-02' }), +new Date(null), typeof Date(), Date.length, Date.name, day.constructor === Date, Object.keys(Date), Date.UTC(1970, 0, 2), Math.abs(Date.now() - new Date()) < 1000]; },
]) {
  let result;
  try { result = require('util').inspect(attempt(), { breakLength: Infinity, depth: 4 }); } catch (error) { result = `${error.name} ${error.code}: ${error.message}`; }
  console.log('%s', String(attempt).slice(6, 66), '->', result);
}
