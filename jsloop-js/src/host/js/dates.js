// `Date`. The engine's own reads the system's clock and has other ideas about text, so this one
// stands in front of it. Dates are still the engine's objects, with the engine's prototype.

const { hide } = load('define');

const Builtin = host.original.Date;
const { prototype } = Builtin;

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
  if (parts.length === 0) return Reflect.construct(Builtin, [host.dateNow()], new.target);
  return Reflect.construct(Builtin, parts.length === 1 ? [timeOf(parts[0])] : parts, new.target);
}
Object.defineProperties(Date, {
  length: { value: 7 },
  prototype: { value: prototype, writable: false },
});
hide(prototype, 'constructor', Date);
for (const method of [host.dateNow, parse, Builtin.UTC]) hide(Date, method.name, method);

/** V8 adds the time zone's long name, and falls back on its offset when it knows none. */
function withZone(text) {
  const [, hours, minutes] = /GMT([+-]\d\d)(\d\d)$/.exec(text) ?? [];
  if (!hours) return text;
  const isUniversal = `${hours}${minutes}` === '+0000' && /^$|UTC/.test(host.timeZone() ?? '');
  return `${text} (${isUniversal ? 'Coordinated Universal Time' : `GMT${hours}:${minutes}`})`;
}

const { toString, toTimeString } = prototype;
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

return { Date };
