// Dates as people write them: '2024/1/15 10:30', '1/15/2024', 'January 15, 2024 3:00 PM UTC'.

const months = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

function parse(input) {
  let rest = String(input)
    .toLowerCase()
    .replace(/\(.*\)/, '');
  function take(pattern) {
    const found = pattern.exec(rest) ?? [];
    rest = rest.replace(pattern, ' ');
    return found.slice(1);
  }
  const [hours = 0, minutes = 0, seconds = 0, half, sign, zoneHours, zoneMinutes] = take(
    /t?(\d+):(\d+)(?::(\d+(?:\.\d+)?))?\s*([ap]m)?\s*(?:(?:gmt|utc)?([+-])(\d\d):?(\d\d))?/,
  );
  const isUniversal = take(/\b(gmt|utc|z)\b/).length > 0 || sign !== undefined;
  const [monthName] = take(new RegExp(`\\b(${months.join('|')})[a-z]*`));
  take(/\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*/);
  const numbers = (rest.match(/\d+/g) ?? []).map(Number);
  if (/[^\d\s,./-]/.test(rest)) return NaN;
  const year = numbers[0] > 31 ? numbers.shift() : numbers.pop();
  const [month, day = 1] = monthName ? [months.indexOf(monthName) + 1, ...numbers] : numbers;
  if (!(month >= 1 && month <= 12 && day >= 1 && day <= 31 && hours <= 24 && minutes < 60))
    return NaN;

  const hour = half ? (hours % 12) + (half === 'pm' ? 12 : 0) : Number(hours);
  const parts = [
    year < 50 ? year + 2000 : year,
    month - 1,
    day,
    hour,
    minutes,
    0,
    Math.round(seconds * 1000),
  ];
  if (!isUniversal) return new Date(...parts).getTime();
  return (
    Date.UTC(...parts) -
    (sign ? Number(`${sign}1`) * (zoneHours * 60 + Number(zoneMinutes)) * 60_000 : 0)
  );
}

return { parse };
