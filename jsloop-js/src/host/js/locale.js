// The methods that depend on a locale, and `Intl`. There is no locale data here: they know en-US,
// and refuse by name any other locale, and any option that they would get wrong.

const { lacking } = load('define');

/**
 * Checks a method's arguments, and gives the options that are set.
 * @param {string} method
 * @param {string | string[] | undefined} locales
 * @param {object | undefined} options
 * @param {Record<string, unknown[] | null>} known for each option, its values, or null for any
 */
function settings(method, locales, options, known) {
  const [locale = 'en-US'] = locales === undefined ? [] : [locales].flat();
  if (locale === '') throw new RangeError('Incorrect locale information provided');
  if (!/^(en|en-us|default)$/i.test(locale)) {
    throw host.unsupported(`${method} for the locale '${locale}'`);
  }
  const set = Object.entries(options ?? {}).filter(([, value]) => value !== undefined);
  for (const [name, value] of set) {
    if (known[name] === null || known[name]?.includes(value)) continue;
    throw host.unsupported(`the option ${name}: ${host.inspect(value)} of ${method}`);
  }
  return Object.fromEntries(set);
}

/** Which differences count: of letters always, and then of accents and of case. */
const SENSITIVITIES = {
  base: [false, false],
  accent: [true, false],
  case: [false, true],
  variant: [true, true],
};

/** @returns {(a: unknown, b: unknown) => number} */
function comparer(method, locales, options) {
  const known = { numeric: null, sensitivity: Object.keys(SENSITIVITIES), usage: ['sort'] };
  const { numeric, sensitivity = 'variant' } = settings(method, locales, options, known);
  const [byAccent, byCase] = SENSITIVITIES[sensitivity];
  const plain = (value) => `${value}`.toWellFormed().normalize('NFD');
  return (a, b) => host.collate(plain(a), plain(b), Boolean(numeric), byAccent, byCase);
}
const usualComparer = comparer('localeCompare');

const string = {
  localeCompare(other, locales = undefined, options = undefined) {
    const isUsual = locales === undefined && options === undefined;
    return (isUsual ? usualComparer : comparer('localeCompare', locales, options))(this, other);
  },
  toLocaleLowerCase(locales = undefined) {
    settings('toLocaleLowerCase', locales);
    return String.prototype.toLowerCase.call(this);
  },
  toLocaleUpperCase(locales = undefined) {
    settings('toLocaleUpperCase', locales);
    return String.prototype.toUpperCase.call(this);
  },
};

/** @param {NumberConstructor | BigIntConstructor} Type */
const numeric = (Type) => ({
  toLocaleString(...how) {
    const value = Type.prototype.valueOf.call(this);
    return load('number_format').formatter('toLocaleString', ...how)(value);
  },
});

const list = {
  toLocaleString(...how) {
    return Array.prototype.map.call(this, (item) => item?.toLocaleString(...how)).join();
  },
};

/**
 * A class of `Intl` with one method. Like the real ones, it also works without `new`.
 * @param {string} name
 * @param {string} method
 * @param {(owner: string, locales: unknown, options: unknown) => Function} make gives the method
 */
function service(name, method, make) {
  const owner = `Intl.${name}`;
  function Service(locales, options) {
    const value = make(owner, locales, options);
    return Object.create(Service.prototype, { [method]: { value } });
  }
  lacking(Service, owner, 'supportedLocalesOf');
  lacking(Service.prototype, owner, 'formatRange formatRangeToParts formatToParts resolvedOptions');
  return Object.defineProperty(Service, 'name', { value: name });
}

const Intl = {
  Collator: service('Collator', 'compare', comparer),
  NumberFormat: service('NumberFormat', 'format', (...how) => {
    const format = load('number_format').formatter(...how);
    return (value) => format(typeof value === 'bigint' ? value : Number(value));
  }),
  DateTimeFormat: service('DateTimeFormat', 'format', (...how) => {
    const format = load('date_format').formatter(...how);
    return (time = host.dateNow()) => {
      const date = new host.original.Date(Number(time));
      if (Number.isNaN(date.getTime())) throw new RangeError('Invalid time value');
      return format(date);
    };
  }),
};
lacking(
  Intl,
  'Intl',
  `DisplayNames DurationFormat ListFormat Locale PluralRules RelativeTimeFormat Segmenter
  getCanonicalLocales supportedValuesOf`,
);

return { settings, string, number: numeric(Number), bigint: numeric(BigInt), list, Intl };
