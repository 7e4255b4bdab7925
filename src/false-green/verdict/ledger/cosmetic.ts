/** Comment syntax by file ending. In the indented languages, leading space is meaning. */
const SYNTAXES: { files: RegExp; line: string[]; block?: [string, string]; indented?: boolean }[] = [
  {
    files:
      /\.(?:[cm]?[jt]sx?|go|rs|java|kts?|scala|swift|[ch](?:pp|c)?|cs|php|dart|s?css|less|vue|svelte|proto|zig|jsonc)$/,
    line: ['//'],
    block: ['/*', '*/'],
  },
  { files: /\.(?:pyi?|ya?ml)$/, line: ['#'], block: ['"""', '"""'], indented: true },
  {
    files: /\.(?:rb|sh|bash|zsh|pl|r|toml|exs?|tf|nix|ps1|cfg|conf|ini)$|(?:Dockerfile|Makefile|Gemfile)$/,
    line: ['#'],
  },
  { files: /\.(?:sql|lua|hs|elm)$/, line: ['--'] },
  { files: /\.(?:html?|xml)$/, line: [], block: ['<!--', '-->'] },
];

/** Comments that a compiler obeys. */
const DIRECTIVE = /^(?:#!|\/\/go:|\/\/ ?\+build|\/\/ ?@ts-|# ?type:)/;
const IMPORT = /^(?:import .*\bfrom |from \S+ import |import [\w.]+;?$|use [\w:{}, ]+;$)/;
const OWN_VERSION = /^\s*"?(?:version|__version__)"?\s*[:=]\s*["']?v?\d[\w.+-]*["']?,?\s*$/i;

/** Without one of these, every letter of a text is of substance. */
const MAY_BE_IGNORED = /\/\/|[*#]|--|"""|import|use |version/i;
const letters = (text: string): string => text.replace(/[\s,]+/g, '');

/** Whether an edit changes only comments, spacing, the order of imports or the project's own version number. */
export function isCosmetic(path: string, before: string | undefined, after: string | undefined): boolean {
  if (before === undefined || after === undefined || before === after) return false;
  if (!MAY_BE_IGNORED.test(before) && !MAY_BE_IGNORED.test(after) && letters(before) !== letters(after)) return false;
  const syntax = SYNTAXES.find(({ files }) => files.test(path)) ?? { files: /./, line: [], indented: true };
  return substance(before, syntax) === substance(after, syntax);
}

function substance(text: string, { line, block, indented }: (typeof SYNTAXES)[number]): string {
  const kept: string[] = [];
  const imports: string[] = [];
  let inBlock = false;
  for (const row of text.split('\n')) {
    const trimmed = row.trim();
    if (block && (inBlock || trimmed.startsWith(block[0]))) {
      const end = trimmed.indexOf(block[1], inBlock ? 0 : block[0].length);
      inBlock = end < 0;
      if (end >= 0) kept.push(trimmed.slice(end + block[1].length));
    } else if (OWN_VERSION.test(trimmed)) kept.push('version');
    else if (IMPORT.test(trimmed))
      imports.push(
        trimmed
          .split(/[\s{},;]+/)
          .filter(Boolean)
          .sort()
          .join(' '),
      );
    // An edit may show only the middle of a block comment.
    else if (!(block?.[0] === '/*' && /^\*(?:[ /]|$)/.test(trimmed))) kept.push(codeOf(row, line, indented === true));
  }
  const code = kept.filter(Boolean).join(indented ? '\n' : '');
  return imports.sort().join('\n') + (indented ? code : code.replace(/,(?=[)}])/g, ''));
}

const isSpace = (char: string | undefined): boolean => char === ' ' || char === '\t' || char === '\r';

/** One line without its comment and without the spaces outside its strings. */
function codeOf(row: string, markers: string[], indented: boolean): string {
  let code = '';
  let quote = '';
  let from = 0;
  let at = 0;
  for (; at < row.length; at++) {
    const char = row.charAt(at);
    if (quote) {
      if (char === quote && row[at - 1] !== '\\') quote = '';
    } else if (isSpace(char)) {
      code += row.slice(from, at);
      from = at + 1;
    } else if (char === '"' || char === "'" || char === '`') quote = char;
    else if (at === from && opensComment(row, at, markers)) break;
  }
  code += row.slice(from, at);
  return indented && code ? `${row.length - row.trimStart().length}${code}` : code;
}

function opensComment(row: string, at: number, markers: string[]): boolean {
  return markers.some((marker) => row.startsWith(marker, at)) && !DIRECTIVE.test(row.slice(at, at + 12));
}
