// The toLocale...String methods as they are for en-US, with the options that need no locale data.

function expectPlain(method, locale, options, known) {
  if (locale !== undefined && !['en', 'en-US', ''].includes(String(locale))) {
    throw host.unsupported(`${method} for the locale '${locale}'`);
  }
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown) throw host.unsupported(`the option '${unknown}' of ${method}`);
}

function number(locale, options = {}) {
  expectPlain('toLocaleString', locale, options, [
    'minimumFractionDigits',
    'maximumFractionDigits',
  ]);
  const value = this.valueOf();
  if (typeof value === 'number' && !Number.isFinite(value))
    return String(value).replace('Infinity', '∞');
  const { minimumFractionDigits: fewest = 0, maximumFractionDigits: most = Math.max(fewest, 3) } =
    options;
  const isWhole = typeof value === 'bigint' || Number.isInteger(value);
  const [whole, fraction = ''] = (isWhole ? String(BigInt(value)) : value.toFixed(most)).split('.');
  const digits = fraction.replace(/0+$/, '').padEnd(fewest, '0');
  return whole.replace(/\B(?=(\d{3})+$)/g, ',') + (digits && `.${digits}`);
}

const twoDigits = (value) => String(value).padStart(2, '0');
const day = (date) => `${date.getMonth() + 1}/${date.getDate()}/${date.getFullYear()}`;

function clock(date, { hour12 = true }) {
  const rest = `${twoDigits(date.getMinutes())}:${twoDigits(date.getSeconds())}`;
  const hours = date.getHours();
  return hour12
    ? `${hours % 12 || 12}:${rest} ${hours < 12 ? 'AM' : 'PM'}`
    : `${twoDigits(hours)}:${rest}`;
}

const dated = (method, show) =>
  function (locale, options = {}) {
    expectPlain(method, locale, options, ['hour12']);
    return Number.isNaN(this.getTime()) ? 'Invalid Date' : show(this, options);
  };

// Compares as a dictionary does: by letters first, then accents, and then lower case before upper.
function localeCompare(other, locale, options = {}) {
  expectPlain('localeCompare', locale, options, ['numeric', 'sensitivity']);
  const padded = (text) =>
    options.numeric ? text.replace(/\d+/g, (digits) => digits.padStart(30, '0')) : text;
  const accented = (text) => padded(text).toLowerCase().normalize('NFD');
  const letters = (text) => accented(text).replace(/[\u0300-\u036f]/g, '');
  const cased = (text) =>
    [...text].map((letter) => Number(letter !== letter.toLowerCase())).join('');
  const levels = { base: [letters], accent: [letters, accented], case: [letters, cased] };
  for (const key of levels[options.sensitivity] ?? [letters, accented, cased]) {
    const [a, b] = [key(String(this)), key(String(other))];
    if (a !== b) return a < b ? -1 : 1;
  }
  return 0;
}

function list(...options) {
  return Array.from(this, (item) => item?.toLocaleString(...options)).join();
}

return {
  number,
  list,
  localeCompare,
  date: dated('toLocaleDateString', day),
  time: dated('toLocaleTimeString', clock),
  dateAndTime: dated('toLocaleString', (date, options) => `${day(date)}, ${clock(date, options)}`),
};
