// Numbers as en-US writes them.

const { settings } = load('locale');

const CURRENCIES = { USD: '$', EUR: '€', GBP: '£', INR: '₹' };
const OPTIONS = {
  style: ['decimal', 'percent', 'currency'],
  currency: Object.keys(CURRENCIES),
  useGrouping: [true, false],
  minimumIntegerDigits: null,
  minimumFractionDigits: null,
  maximumFractionDigits: null,
};

/** An option that counts digits, if it is set. */
function count(options, name, least, most) {
  if (options[name] === undefined) return undefined;
  if (options[name] >= least && options[name] <= most) return Math.floor(options[name]);
  throw new RangeError(`${name} value is out of range.`);
}

/**
 * The size of `value` times 10 to the power of `shift`, to the nearest whole number. It goes by the
 * digits that the number prints with, so 1.005 is half way, and rounds up.
 * @param {number | bigint} value
 * @param {number} shift
 */
function scaled(value, shift) {
  const [, whole, fraction = '', exponent = 0] = /(\d+)(?:\.(\d+))?(?:e(.*))?/.exec(String(value));
  const digits = BigInt(whole + fraction);
  const power = BigInt(shift + Number(exponent) - fraction.length);
  if (power >= 0) return digits * 10n ** power;
  const unit = 10n ** -power;
  return (digits + unit / 2n) / unit;
}

/** @returns {(value: number | bigint) => string} */
function formatter(method, locales, given) {
  const options = settings(method, locales, given, OPTIONS);
  const { style = 'decimal', currency, useGrouping = true } = options;
  if (style === 'currency' && !currency)
    throw new TypeError('Currency code is required with currency style.');
  const [usualLeast, usualMost] = { decimal: [0, 3], percent: [0, 0], currency: [2, 2] }[style];
  const wholeDigits = count(options, 'minimumIntegerDigits', 1, 21) ?? 1;
  const askedLeast = count(options, 'minimumFractionDigits', 0, 100);
  const most =
    count(options, 'maximumFractionDigits', 0, 100) ?? Math.max(usualMost, askedLeast ?? 0);
  const least = askedLeast ?? Math.min(usualLeast, most);
  if (least > most) throw new RangeError('maximumFractionDigits value is out of range.');

  function digitsOf(value) {
    if (typeof value === 'number' && !Number.isFinite(value))
      return Number.isNaN(value) ? 'NaN' : '∞';
    const digits = String(scaled(value, most + (style === 'percent' ? 2 : 0))).padStart(
      most + wholeDigits,
      '0',
    );
    const whole = digits.slice(0, digits.length - most);
    const fraction = digits.slice(whole.length).replace(/0+$/, '').padEnd(least, '0');
    return (
      (useGrouping ? whole.replace(/\B(?=(\d{3})+$)/g, ',') : whole) + (fraction && `.${fraction}`)
    );
  }
  return (value) => {
    const sign = value < 0 || Object.is(value, -0) ? '-' : '';
    const symbol = style === 'currency' ? CURRENCIES[currency] : '';
    return `${sign}${symbol}${digitsOf(value)}${style === 'percent' ? '%' : ''}`;
  };
}

return { formatter };
