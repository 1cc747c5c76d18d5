// `util.styleText`, and the function that undoes it.

const { expectBoolean, expectString, wrongValue } = load('errors');

/** Each style's codes, to start it and to end it. @type {Map<string, [number, number]>} */
const styles = new Map(
  Object.entries({
    reset: [0, 0],
    bold: [1, 22],
    dim: [2, 22],
    italic: [3, 23],
    underline: [4, 24],
    blink: [5, 25],
    inverse: [7, 27],
    hidden: [8, 28],
    strikethrough: [9, 29],
    doubleunderline: [21, 24],
    framed: [51, 54],
    overlined: [53, 55],
    grey: [90, 39],
    bgGrey: [100, 49],
  }),
);
for (const [index, colour] of 'black red green yellow blue magenta cyan white'
  .split(' ')
  .entries()) {
  const bright = colour === 'black' ? 'gray' : `${colour}Bright`;
  for (const [name, code] of Object.entries({ [colour]: 30 + index, [bright]: 90 + index })) {
    styles.set(name, [code, 39]).set(`bg${name[0].toUpperCase()}${name.slice(1)}`, [code + 10, 49]);
  }
}

/** The output is never a terminal, so the text stays plain unless `validateStream` is false. */
function styleText(format, text, { validateStream = true } = {}) {
  expectString('text', text);
  expectBoolean('options.validateStream', validateStream);
  const names = [format].flat().filter((name) => name !== 'none');
  for (const name of names) {
    if (!styles.has(name)) throw wrongValue('format', name, 'must be the name of a style');
  }
  if (validateStream) return text;
  return names.reduceRight((inner, name) => {
    const [start, end] = styles.get(name).map((code) => `\x1b[${code}m`);
    // A style that ends inside the text would end this one too, so this one is started again.
    const again = (_, at) =>
      at + end.length === inner.length ? end : (/22/.test(end) ? end : '') + start;
    return `${start}${inner.replaceAll(end, again)}${end}`;
  }, text);
}

// A command for the terminal itself, such as a link, or else a control sequence.
const ESCAPES =
  // eslint-disable-next-line no-control-regex
  /\x1b\][^\x07\x1b\x9c]*(?:\x07|\x1b\\|\x9c)|[\x1b\x9b][[()#;?]*[\d;]*[A-PR-TZcf-nq-uy=><~]/g;

const stripVTControlCharacters = (text) => expectString('str', text).replace(ESCAPES, '');

return { styleText, stripVTControlCharacters };
