// The fewest lines to add and take away to turn one text into another, by Myers' algorithm.

/** @typedef {{ mark: '+' | '-' | ' ', line: string }} Row */

/** The last item of a list has no comma, and is still the same item. */
const isSame = (a, b) => a === b || `${a},` === b || a === `${b},`;

/**
 * @param {string[]} actual lines only here are marked `+`
 * @param {string[]} expected lines only here are marked `-`
 * @returns {Row[]}
 */
function compare(actual, expected) {
  // A path is a list of rows, last first, that has used `x` actual lines and `y` expected ones.
  const grown = (path, mark, line) => ({
    x: path.x + Number(mark !== '-'),
    y: path.y + Number(mark !== '+'),
    row: { mark, line },
    before: path,
  });
  function slid(start) {
    let path = start;
    while (path.x < actual.length && path.y < expected.length) {
      const [line, other] = [actual[path.x], expected[path.y]];
      if (!isSame(line, other)) break;
      path = grown(path, ' ', line.endsWith(',') ? line : other);
    }
    return path;
  }
  const isDone = (path) => path.x >= actual.length && path.y >= expected.length;

  // After each round, the paths that get furthest with that many changes, from most `-` to most `+`.
  let paths = [slid({ x: 0, y: 0 })];
  while (!paths.some(isDone)) {
    paths = [...paths, undefined].map((ahead, index, all) => {
      const behind = all[index - 1];
      const takesAway = ahead && (!behind || behind.x < ahead.x);
      return slid(
        takesAway ? grown(ahead, '-', expected[ahead.y]) : grown(behind, '+', actual[behind.x]),
      );
    });
  }
  const rows = [];
  for (let path = paths.find(isDone); path.row; path = path.before) rows.push(path.row);
  return rows.reverse();
}

/** The lines that are the same are shown only this far past a change. */
const CONTEXT = 5;

/**
 * @param {string[]} actual
 * @param {string[]} expected
 */
function drawDiff(actual, expected) {
  const lines = [];
  let isShortened = false;
  let unchanged = [];
  for (const { mark, line } of compare(actual, expected)) {
    if (mark === ' ') {
      unchanged.push(`  ${line}`);
      continue;
    }
    if (unchanged.length > CONTEXT + 2) {
      unchanged.splice(CONTEXT, unchanged.length - CONTEXT - 1, '...');
      isShortened = true;
    }
    lines.push(...unchanged, `${mark} ${line}`);
    unchanged = [];
  }
  return { text: [...lines, ...unchanged.slice(0, CONTEXT)].join('\n').trimEnd(), isShortened };
}

return { drawDiff };
