// `Date`. The engine's own reads the system's clock and has other ideas about text, so this one
// stands in front of it. Dates are still the engine's objects, with the engine's prototype.

const { hide } = load('define');

const Builtin = host.original.Date;
const { prototype } = Builtin;

const DAY = 24 * 60 * 60 * 1000;

/** How far the local clocks are ahead of UTC at `time`. */
const offsetAt = (time) => new Builtin(time).getTimezoneOffset() * -60_000 || 0;

/**
 * The time at which the local clocks show `reading`. The engine is an hour out on the days when the
 * clocks change. A reading that comes twice that night, or never, goes by the offset before.
 * @param {number} reading
 */
function fromLocal(reading) {
  const [before, after] = [offsetAt(reading - DAY), offsetAt(reading + DAY)];
  const fits = (offset) => offsetAt(reading - offset) === offset;
  return reading - (before === after || fits(before) || !fits(after) ? before : after);
}

function parse(text) {
  return load('date_parse').parse(`${text}`);
}

/** The language's conversion of an object to a primitive, with no preference for a type. */
function primitiveOf(object) {
  if (object[Symbol.toPrimitive] != null) return object[Symbol.toPrimitive]('default');
  return prototype[Symbol.toPrimitive].call(object, 'number');
}

/** The time that the one argument of `new Date` stands for. */
function timeOf(given) {
  if (host.kindOf(given) === 'Date') return given;
  const value = Object(given) === given ? primitiveOf(given) : given;
  if (Object(value) === value) throw new TypeError('Cannot convert object to primitive value');
  return typeof value === 'string' ? parse(value) : value;
}

function Date(...parts) {
  if (!new.target) return new Date().toString();
  let time;
  if (parts.length === 0) time = host.dateNow();
  else time = parts.length === 1 ? timeOf(parts[0]) : fromLocal(Builtin.UTC(...parts));
  return Reflect.construct(Builtin, [time], new.target);
}
Object.defineProperty(Date, 'length', { value: 7 });
Date.prototype = prototype;
hide(prototype, 'constructor', Date);
for (const method of [host.dateNow, parse, Builtin.UTC]) hide(Date, method.name, method);

/** V8 adds the time zone's long name, and falls back on its offset when it knows none. */
function withZone(text) {
  const [, hours, minutes] = /GMT([+-]\d\d)(\d\d)$/.exec(text) ?? [];
  if (!hours) return text;
  const isUniversal = `${hours}${minutes}` === '+0000' && /^$|UTC/.test(host.timeZone() ?? '');
  return `${text} (${isUniversal ? 'Coordinated Universal Time' : `GMT${hours}:${minutes}`})`;
}

const { getTime, setTime, toString, toTimeString } = prototype;
const methods = {
  toString() {
    return withZone(toString.call(this));
  },
  toTimeString() {
    return withZone(toTimeString.call(this));
  },
  toLocaleString(...how) {
    return load('date_format').formatter('toLocaleString', ...how)(this);
  },
  toLocaleDateString(...how) {
    return load('date_format').formatter('toLocaleDateString', ...how)(this);
  },
  toLocaleTimeString(...how) {
    return load('date_format').formatter('toLocaleTimeString', ...how)(this);
  },
};
for (const [name, method] of Object.entries(methods)) hide(prototype, name, method);

for (const part of 'FullYear Month Date Hours Minutes Seconds Milliseconds'.split(' ')) {
  const { name, length } = prototype[`set${part}`];
  const { [name]: set } = {
    [name](...values) {
      const time = getTime.call(this);
      const reading = new Builtin(time + offsetAt(time))[`setUTC${part}`](...values);
      return setTime.call(this, fromLocal(reading));
    },
  };
  hide(prototype, name, Object.defineProperty(set, 'length', { value: length }));
}

return { Date, fromLocal };
