// Dates and times as en-US writes them.

const { settings } = load('locale');

const MONTHS = `January February March April May June July August September October November
  December`.split(/\s+/);
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

const NUMBERS = ['numeric', '2-digit'];
const WORDS = ['long', 'short', 'narrow'];
const USUAL_DAY = { year: 'numeric', month: 'numeric', day: 'numeric' };
const USUAL_TIME = { hour: 'numeric', minute: 'numeric', second: 'numeric' };
const DAY_STYLES = {
  full: { ...USUAL_DAY, weekday: 'long', month: 'long' },
  long: { ...USUAL_DAY, month: 'long' },
  medium: { ...USUAL_DAY, month: 'short' },
  short: { ...USUAL_DAY, year: '2-digit' },
};
// The longer ones name the time zone.
const TIME_STYLES = { medium: USUAL_TIME, short: { hour: 'numeric', minute: 'numeric' } };
const OPTIONS = {
  weekday: WORDS,
  year: NUMBERS,
  month: [...NUMBERS, ...WORDS],
  day: NUMBERS,
  hour: NUMBERS,
  minute: NUMBERS,
  second: NUMBERS,
  fractionalSecondDigits: [1, 2, 3],
  hour12: [true, false],
  hourCycle: ['h12', 'h23'],
  dateStyle: Object.keys(DAY_STYLES),
  timeStyle: Object.keys(TIME_STYLES),
  timeZone: ['UTC', host.timeZone()],
};

const twoDigits = (value) => String(value).padStart(2, '0').slice(-2);
const number = (value, style) => style && (style === '2-digit' ? twoDigits(value) : String(value));
const word = (text, style) => style && text.slice(0, { short: 3, narrow: 1 }[style]);
const joined = (separator, ...parts) => parts.filter(Boolean).join(separator);

const hasDay = (fields) => Boolean(fields.weekday || fields.year || fields.month || fields.day);
const hasTime = (fields) =>
  Boolean(fields.hour || fields.minute || fields.second || fields.fractionalSecondDigits);

/** @param {(part: string) => number} get reads a part of the date, such as `Month` */
function dayText(get, fields) {
  const weekday = word(WEEKDAYS[get('Day')], fields.weekday);
  const day = number(get('Date'), fields.day);
  // There is no year 0, and the years before it count backwards.
  const year = number(Math.max(get('FullYear'), 1 - get('FullYear')), fields.year);
  if (!WORDS.includes(fields.month)) {
    return joined(', ', weekday, joined('/', number(get('Month') + 1, fields.month), day, year));
  }
  const month = word(MONTHS[get('Month')], fields.month);
  return joined(', ', weekday, joined(day ? ', ' : ' ', joined(' ', month, day), year));
}

/** @param {(part: string) => number} get */
function timeText(get, fields) {
  const hours = get('Hours');
  const isTwelve = fields.hour12 ?? fields.hourCycle !== 'h23';
  const hour = fields.hour && (isTwelve ? number(hours % 12 || 12, fields.hour) : twoDigits(hours));
  const minute = fields.minute && twoDigits(get('Minutes'));
  const second = fields.second && twoDigits(get('Seconds'));
  const fraction = String(get('Milliseconds'))
    .padStart(3, '0')
    .slice(0, fields.fractionalSecondDigits ?? 0);
  const half = hour && isTwelve && (hours < 12 ? 'AM' : 'PM');
  return joined(' ', joined('.', joined(':', hour, minute, second), fraction), half);
}

/** Whether these fields have a pattern of their own, and are not ones that the locale patches together. */
function isUsual({ weekday, year, month, day, ...time }) {
  const count = [weekday, year, month, day].filter(Boolean).length;
  const isDayUsual = (month && day) || (month && year && !weekday) || count <= 1;
  const { hour, minute, second, fractionalSecondDigits } = time;
  const isTimeUsual = (minute ? hour || second : !second) && (second || !fractionalSecondDigits);
  return isDayUsual && isTimeUsual && (count === 0 || !hasTime(time) || (month && day));
}

/**
 * @param {string} method decides which fields are shown when the options name none
 * @returns {(date: Date) => string}
 */
function formatter(method, locales, given) {
  const options = settings(method, locales, given, OPTIONS);
  const { dateStyle, timeStyle } = options;
  const fields = { ...options, ...DAY_STYLES[dateStyle], ...TIME_STYLES[timeStyle] };
  const [isForDay, isForTime] = [method === 'toLocaleDateString', method === 'toLocaleTimeString'];
  if ((isForDay && timeStyle) || (isForTime && dateStyle)) {
    throw new TypeError(`Invalid option : ${isForDay ? 'timeStyle' : 'dateStyle'}`);
  }
  const isBare = !hasDay(fields) && !hasTime(fields);
  if (isForDay ? !hasDay(fields) : isBare && !isForTime) Object.assign(fields, USUAL_DAY);
  if (isForTime ? !hasTime(fields) : isBare && method === 'toLocaleString')
    Object.assign(fields, USUAL_TIME);
  const mixesStyles = (dateStyle || timeStyle) && (hasDay(options) || hasTime(options));
  if (mixesStyles || !isUsual(fields)) {
    throw host.unsupported(`${method} with just these options: ${Object.keys(options).join(', ')}`);
  }
  return (date) => {
    if (Number.isNaN(date.getTime())) return 'Invalid Date';
    const get = (part) => date[`get${options.timeZone === 'UTC' ? 'UTC' : ''}${part}`]();
    return joined(
      fields.month === 'long' ? ' at ' : ', ',
      dayText(get, fields),
      timeText(get, fields),
    );
  };
}

return { formatter };
