// Reads a date as V8 does: the standard's format if that fits, and otherwise as people write them,
// such as '1/15/2024 10:30' or 'January 15, 2024 3:00 PM UTC'.

/** No date is further from 1970 than this. */
const LATEST = 8.64e15;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
/** Hours from UTC. */
const ZONES = new Map(
  Object.entries({
    ut: 0,
    utc: 0,
    z: 0,
    gmt: 0,
    edt: -4,
    est: -5,
    cdt: -5,
    cst: -6,
    mdt: -6,
    mst: -7,
    pdt: -7,
    pst: -8,
  }),
);

const STANDARD_DAY =
  /^(\d{4}|(?!-0{6})[+-]\d{6})(?!\d)(?:-(0[1-9]|1[0-2])(?!\d)(?:-(0[1-9]|[12]\d|3[01])(?!\d))?)?/;
const STANDARD_TIME =
  /^t(\d\d):(\d\d)(?::(\d\d)(?:\.(\d+))?)?(?:(z)|([+-])([01]\d|2[0-3]):?([0-5]\d))?$/;

const milliseconds = (digits) => Number(digits.padEnd(3, '0').slice(0, 3));

/** What has been read so far. */
class Reading {
  /** The numbers of the day, in the order written. @type {number[]} */
  day = [];
  /** From 1, if the month was named. */
  month = 0;
  /** Whether the day is written as the standard has it, so that the year is first and whole. */
  isStandard = false;
  /** Hours, minutes, seconds and milliseconds, as far as they are known. @type {number[]} */
  time = [];
  /** 0 after AM, 12 after PM. @type {number | undefined} */
  half;
  /** `undefined` for local time. @type {{ sign: number, hours: number, minutes?: number } | undefined} */
  zone;
  hasNumber = false;

  /** @param {string} rest the text still to be read */
  constructor(rest) {
    this.rest = rest;
  }

  /** Takes what `pattern` matches from the start of the rest. */
  take(pattern) {
    const found = pattern.exec(this.rest)?.[0];
    this.rest = this.rest.slice(found?.length ?? 0);
    return found;
  }

  /** Reads the free form, and says whether it made sense. */
  readAll() {
    while (this.rest) if (!this.readPiece()) return false;
    return true;
  }

  readPiece() {
    const digits = this.take(/^\d+/);
    if (digits) return this.readNumber(Number(digits));
    const word = this.take(/^[^\0-@\s]+/);
    if (word) return this.readWord(word);
    const mark = this.take(/^./s);
    const isUniversal = this.zone?.hours === 0 && this.zone.minutes === 0;
    if ('+-'.includes(mark) && (isUniversal || this.time.length > 0)) return this.readOffset(mark);
    // What is in brackets is a comment.
    for (let depth = Number(mark === '('); depth > 0 && this.rest;) {
      const letter = this.take(/^./s);
      depth += Number(letter === '(') - Number(letter === ')');
    }
    return !(this.hasNumber && '+-)'.includes(mark));
  }

  readNumber(number) {
    const { time, zone } = this;
    this.hasNumber = true;
    const continuesTime = number < ([0, 60, 60, 1000][time.length] ?? 0);
    if (this.take(/^::/)) return time.push(number, 0) === 2;
    if (this.take(/^:\.?/)) return time.push(number) <= 4;
    if (this.take(/^\./) && continuesTime) {
      const fraction = this.take(/^\d+/);
      return fraction && this.endTime(number, milliseconds(fraction));
    }
    if (zone && zone.minutes === undefined && number < 60) {
      zone.minutes = number;
      return true;
    }
    if (continuesTime) return this.endTime(number) && /^($|[\s+-]|z(?![^\0-@\s]))/.test(this.rest);
    this.take(/^-/);
    return this.day.push(number) <= 3;
  }

  endTime(...last) {
    this.time = [...this.time, ...last, 0, 0].slice(0, 4);
    return true;
  }

  readWord(word) {
    const month = MONTHS.indexOf(word.slice(0, 3)) + 1;
    if ((word === 'am' || word === 'pm') && this.time.length > 0) {
      this.half = word === 'am' ? 0 : 12;
    } else if (month) {
      this.month = month;
      this.take(/^-/);
    } else if (ZONES.has(word) && this.hasNumber) {
      this.zone = { sign: -1, hours: -ZONES.get(word), minutes: 0 };
    } else {
      // Any other word, such as a weekday, may only come before the numbers.
      return !this.hasNumber && !/^\d/.test(this.rest);
    }
    return true;
  }

  readOffset(mark) {
    const digits = this.take(/^\d+/) ?? '';
    const [sign, number] = [Number(`${mark}1`), Number(digits)];
    this.hasNumber = true;
    if (this.rest.startsWith(':')) this.zone = { sign, hours: number };
    else if (digits.length <= 2) this.zone = { sign, hours: number, minutes: 0 };
    else this.zone = { sign, hours: Math.floor(number / 100), minutes: number % 100 };
    return this.rest.startsWith(':') || (digits.length >= 1 && digits.length <= 4);
  }

  /** The year, month and day. A first number that cannot be a day is the year. */
  calendarDay() {
    const [first, second = 1, third = 1] = this.day;
    const startsWithYear = this.isStandard || first < 1 || first > 31;
    let [year, month, day] = startsWithYear ? [first, second, third] : [third, first, second];
    if (this.month) {
      [year, month, day] =
        first < 1 || first > 31 ? [first, this.month, second] : [second, this.month, first];
    }
    if (!this.isStandard && year >= 0 && year < 100) year += year < 50 ? 2000 : 1900;
    return [year, month, day];
  }

  toTime() {
    const [year, month, day] = this.calendarDay();
    const [written = 0, minutes = 0, seconds = 0, ms = 0] = this.time;
    const hours = this.half === undefined ? written : (written % 12) + this.half;
    const isMidnight = hours === 24 && minutes + seconds + ms === 0;
    const isTime = (hours < 24 && minutes < 60 && seconds < 60 && ms < 1000) || isMidnight;
    const isDay = month >= 1 && month <= 12 && day >= 1 && day <= 31;
    if (!isTime || !isDay || (this.half !== undefined && written > 12)) return NaN;

    // `Date.UTC` would move the years below 100.
    const midnight = new host.original.Date(0).setUTCFullYear(year, month - 1, day);
    const reading = midnight + ((hours * 60 + minutes) * 60 + seconds) * 1000 + ms;
    const { zone } = this;
    const offset = zone && zone.sign * (zone.hours * 60 + (zone.minutes ?? 0)) * 60_000;
    const time = zone ? reading - offset : load('dates').fromLocal(reading);
    return Math.abs(time) <= LATEST ? time : NaN;
  }
}

/** @param {string} text */
function parse(text) {
  const reading = new Reading(text.toLowerCase());
  const [start, ...day] = STANDARD_DAY.exec(text) ?? [];
  if (!start) return reading.readAll() ? reading.toTime() : NaN;

  reading.rest = reading.rest.slice(start.length);
  reading.day = day.filter(Boolean).map(Number);
  if (reading.rest === '' || /^t(?![^\0-@\s])/.test(reading.rest)) {
    // A day alone is in UTC, but a time without a zone is local.
    const time = STANDARD_TIME.exec(reading.rest || 't00:00z');
    if (!time) return NaN;
    const [, hours, minutes, seconds = 0, fraction = '', z, mark = '+', ...offset] = time;
    reading.isStandard = true;
    reading.time = [hours, minutes, seconds, milliseconds(fraction)].map(Number);
    if (z || offset[0]) {
      reading.zone = {
        sign: Number(`${mark}1`),
        hours: Number(offset[0] ?? 0),
        minutes: Number(offset[1] ?? 0),
      };
    }
    return reading.toTime();
  }
  reading.hasNumber = true;
  if (reading.day.length < 3) reading.take(/^-/);
  return reading.readAll() ? reading.toTime() : NaN;
}

return { parse };
