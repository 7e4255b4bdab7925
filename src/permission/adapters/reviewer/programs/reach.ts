/** Which files a search opens, from its options. Where an option is not understood, the answer is more of them. */
import { isCodeName } from '../../../../workspace/evidence/names.js';
import { type Finding, type Location, quoted, type Reach, unknown } from '../findings.js';

/** What some of rg's types stand for. */
const TYPES = new Map(
  Object.entries({
    go: 'go',
    rust: 'rs',
    ts: 'ts,tsx,cts,mts',
    js: 'js,jsx,cjs,mjs,vue',
    py: 'py,pyi',
    java: 'java,jsp,jspx,properties',
    md: 'md,mdx,markdown,mdown,mdwn,mkd,mkdn',
  }),
);

/** The extensions that these globs end in, or undefined if one of them ends otherwise. */
function extensionsOf(globs: string[]): string[] | undefined {
  const found = globs.flatMap((glob) => /\.(\w+|\{[\w,]+\})$/.exec(glob)?.[1]?.match(/\w+/g) ?? [undefined]);
  return found.every((extension) => extension !== undefined) && found.length < 40 ? found : undefined;
}

function limitedTo(extensions: string[] | undefined): Pick<Reach, 'names' | 'skipped'> {
  if (!extensions?.length) return { names: '*', skipped: [] };
  // Git keeps no source and no pages in its own folder.
  const isSource = extensions.every(
    (extension) =>
      isCodeName(`a.${extension}`) || /^(?:mdx?|s?css|html|proto|sql|mod|txt|sh|ya?ml|toml)$/.test(extension),
  );
  return { names: `*.{${extensions.join(',')}}`, skipped: isSource ? ['.git'] : [] };
}

const isPlainName = (name: string): boolean => /^[\w.-]+$/.test(name);

export function grepReach(included: string[], excludedFolders: string[]): Reach {
  const { names, skipped } = limitedTo(extensionsOf(included));
  const folders = excludedFolders.filter(isPlainName).map((name) => (name === '.git' ? name : `**/${name}/`));
  return { names, ignored: 'all', hidden: 'all', skipped: [...skipped, ...folders] };
}

interface RipgrepOptions {
  globs: string[];
  types: string[];
  isHidden: boolean;
  isUnrestricted?: boolean;
}

/** A glob makes rg search what matches it, even if that is ignored or hidden. A type does so only for hidden files. */
export function ripgrepReach({ globs, types, isHidden, isUnrestricted }: RipgrepOptions): Reach {
  const wanted = globs.filter((glob) => !glob.startsWith('!'));
  const byGlob = extensionsOf(wanted);
  if (isUnrestricted) return { names: '*', ignored: 'all', hidden: 'all', skipped: [] };
  // Of two globs that match, the later one wins.
  const unwanted = globs
    .slice(globs.findLastIndex((glob) => !glob.startsWith('!')) + 1)
    .map((glob) => glob.replace(/^!(?:\*\*\/(.*?)(?:\/\*\*)?|(.*?)\/?)$/, '$1$2').replace(/^\.git\/\*\*?$/, '.git'))
    .filter(isPlainName);
  const byType = types.every((type) => TYPES.has(type))
    ? types.flatMap((type) => TYPES.get(type)?.split(',') ?? [])
    : undefined;
  const { names, skipped } = limitedTo(wanted.length > 0 ? byGlob : byType);
  const isFiltered = wanted.length + types.length > 0;
  return {
    names,
    ignored: wanted.length === 0 ? 'none' : byGlob ? 'files' : 'all',
    hidden: isHidden || !byGlob ? 'all' : isFiltered ? 'files' : 'none',
    skipped: [...skipped, ...unwanted],
    obeysIgnoreFiles: true,
  };
}

const GREP_TOOL_KEYS =
  'pattern path glob include type output_mode head_limit offset context multiline -A -B -C -i -n -o'.split(' ');

/** The hosts' `Grep` tool is `rg --hidden`, without git's own folder. */
export function grepToolNeed(at: Location, input: Record<string, unknown>): Finding {
  const other = Object.keys(input).find((key) => !GREP_TOOL_KEYS.includes(key));
  if (other !== undefined) return unknown(`The tool's input sets ${quoted(other)}.`);
  const textsOf = (...values: unknown[]): string[] =>
    values.filter(Boolean).map((value) => (typeof value === 'string' ? value : '*'));
  // It splits its glob at blanks, and at commas outside braces.
  const globs = textsOf(input.glob, input.include)
    .flatMap((glob) => glob.split(/\s+|,(?![^{]*\})/))
    .filter(Boolean);
  const reach = ripgrepReach({ globs, types: textsOf(input.type), isHidden: true });
  const mayMatchGit = reach.ignored === 'all';
  return { type: 'search', at, reach: mayMatchGit ? reach : { ...reach, skipped: [...reach.skipped, '.git'] } };
}
