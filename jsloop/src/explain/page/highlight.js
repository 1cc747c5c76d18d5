// Colours for source text. It only looks at tokens, so a mistake costs a colour and nothing else.

/** @typedef {"js" | "rust" | "html"} Language */
/** @typedef {[kind: string, text: string]} Token */

const COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|(?![^]))/;
const NUMBER = /\d[\w.]*/;
const CALL = /[\p{L}_$][\p{L}\d_$]{0,80}(?=\()/u;
const WORD = /[\p{L}_$][\p{L}\d_$]*/u;

/** @param {string} words */
const anyOf = (words) => new RegExp(`(?:${words.split(/\s+/).join("|")})(?![\\w$])`);

/** @param {Record<string, RegExp>} kinds The first that matches wins. */
function grammar(kinds) {
  const groups = Object.values(kinds).map(({ source }) => `(${source})`);
  return { kinds: Object.keys(kinds), pattern: new RegExp(groups.join("|"), "gu") };
}

const JAVASCRIPT = {
  comment: COMMENT,
  string: /"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|`(?:\\[^]|[^`\\])*`?/,
  member: /\.(?:catch|finally|return|throw|delete)(?=\()/,
  keyword: anyOf(`async await break case catch class const continue default delete do else export
    extends false finally for from function if import in instanceof let new null of return static
    super switch this throw true try typeof undefined var void while yield`),
  number: NUMBER,
  call: CALL,
  plain: WORD,
};

const GRAMMARS = {
  js: grammar(JAVASCRIPT),
  // A page's scripts are what the reader follows, so it is coloured as JavaScript with tags in it.
  html: grammar({ attribute: /<\/?[a-zA-Z][\w-]*(?=[\s/>])>?/, ...JAVASCRIPT }),
  rust: grammar({
    comment: COMMENT,
    string: /r#"[^]*?(?:"#|(?![^]))|"(?:\\[^]|[^"\\])*"?|'(?:\\.|[^'\\\n])'/,
    attribute: /#!?\[[^\]\n]*\]?/,
    keyword: anyOf(`as async await break const continue dyn else enum false fn for if impl in let
      loop match mod move mut pub ref return self static struct trait true type use where while`),
    number: NUMBER,
    member: /\w+!(?=[([])/,
    call: CALL,
    plain: WORD,
  }),
};

/** @param {string} fileName @returns {Language} */
export function languageOf(fileName) {
  if (fileName.endsWith(".rs")) return "rust";
  return /\.html?$/i.test(fileName) ? "html" : "js";
}

/**
 * The tokens of each line.
 * @param {string} source
 * @param {Language} language
 * @returns {Token[][]}
 */
export function highlight(source, language) {
  const { kinds, pattern } = GRAMMARS[language];
  /** @type {Token[][]} */
  const lines = [[]];
  /** @type {(kind: string, text: string) => void} */
  const add = (kind, text) =>
    text.split("\n").forEach((part, index) => {
      if (index > 0) lines.push([]);
      if (part) lines[lines.length - 1].push([kind, part]);
    });

  let done = 0;
  for (const match of source.matchAll(pattern)) {
    const kind = kinds[match.findIndex((text, group) => group > 0 && text !== undefined) - 1];
    if (kind === "plain") continue;
    add("plain", source.slice(done, match.index));
    add(kind, match[0]);
    done = match.index + match[0].length;
  }
  add("plain", source.slice(done));
  return lines;
}
