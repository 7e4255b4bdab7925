/** Whether a line of a launcher, such as a manifest or a CI file, makes a file run or be obeyed. */
import { posix } from 'node:path';
import { matchesPath } from '../../../../lib/glob.js';
import {
  AGENT_FOLDERS,
  extensionOf,
  holdsAgentSettings,
  INTERPRETED,
  isCodeName,
  isWithin,
  PROJECT_MANIFEST,
} from '../../../../workspace/evidence/names.js';
import { isTestName } from './kinds.js';
import { PROSE_EXTENSIONS, TOOL_SCRIPT } from './tables.js';

/** One word of a line. */
interface Mention {
  launcher: string;
  word: string;
  /** The line up to the word. */
  before: string;
}

/** What comes before a file that is run, though its language is compiled. */
const RUNS_NEXT =
  /(?:\b(?:run|java|jbang|swift|scala|runghc|runhaskell|rust-script|dart|elixir)\s+(?:-\S+\s+)*|\bbuild\s*=\s*)["']?$/;
/** What comes before a file that is only exported. */
const EXPORTS_NEXT = /"(?:main|module|types|typings|browser|source|import|default|\.[^"]*)"\s*:\s*"$/;
/** What comes before a file that is only built or checked: such a tool, and since then no option that loads code. */
const CHECKS_NEXT =
  /(?:^|[\s"'/])(?:tsc|tsup|esbuild|bun build|eslint|prettier|biome|ruff|mypy|pyright|black|flake8)\s(?:(?!-(?:[crf]\b|-config|-plugin|-require|-format))[^;&|"'`(])*$/;
const BUNDLER_CONFIG = /(?:^|\/)(?:tsup|tsdown|rollup|rolldown|webpack|rspack)\.config\.\w+$/;

/** Texts of which any line that names the file holds at least one. */
export function spellingsOf(path: string): string[] {
  const { base, name, dir, ext } = posix.parse(path);
  const parent = posix.basename(dir);
  if (!isCodeName(base)) return [base, ...(isPage(path) ? [`*${ext}`] : [])];
  const inParent = [`${parent}/${name}`, ...(ext === '.py' ? [`${parent}.${name}`] : [])];
  const asFolder = isFolderEntry(path) ? [`/${parent}`, ` ${parent}`, `.${parent}`] : [];
  return [
    base,
    `./${name}`,
    ...(parent ? inParent : []),
    ...(ext === '.py' ? [`-m ${name}`, `-p ${name}`] : []),
    ...asFolder,
  ];
}

/** The same, for the `@path` by which one page imports another. */
export function importSpellingsOf(path: string): string[] {
  const names = path.replace(/\.\w+$/, '').split('/');
  return [
    '@../',
    ...names.flatMap((_, index) => ['@', '@./', '@/'].map((start) => start + names.slice(index).join('/'))),
  ];
}

export function isPage(path: string): boolean {
  return PROSE_EXTENSIONS.has(extensionOf(path)) && !/(?:requirements|CMakeLists)[^/]*\.txt$/.test(path);
}

/** It is what runs when its folder is named. */
function isFolderEntry(path: string): boolean {
  return /\/(?:__main__\.py|main\.go)$/.test(path);
}

export function launches(launcher: string, line: string, path: string): boolean {
  // What plain source imports is source too.
  const isPlainSource =
    isCodeName(launcher) && !isHidden(launcher) && !TOOL_SCRIPT.test(posix.basename(launcher).toLowerCase());
  const isComment = !isPage(launcher) && /^\s*(?:#|\/\/)/.test(line);
  if (isPlainSource || isComment) return false;
  return [...line.matchAll(/[\p{L}\d_./@*+-]+/gu)].some(({ 0: word, index }) => {
    const mention = { launcher, word: word.replace(/^@|(?<=\w)\.$/g, ''), before: line.slice(0, index) };
    if (isPage(launcher)) return word.startsWith('@') ? imports(mention, path) : tellsToRun(mention, path);
    return isCodeName(path) ? runs(mention, path) : loads(mention, path);
  });
}

const isHidden = (path: string): boolean => /(?:^|\/)\./.test(path);

function imports({ launcher, word, before }: Mention, path: string): boolean {
  const targets = [posix.join(posix.dirname(launcher), word), posix.join('.', word)];
  return !before.endsWith('`') && targets.some((target) => target === path || target === withoutExtension(path));
}

/** A skill or a command, in an agent's own folder, tells it which script to run. */
function tellsToRun(mention: Mention, path: string): boolean {
  return (
    isHidden(mention.launcher) && /\b(?:node|python3?|ruby|tsx|bun|run) $/.test(mention.before) && runs(mention, path)
  );
}

/** For a file that is not code: an agent obeys any page that its settings name, and tools act on lists and on SQL. */
function loads(mention: Mention, path: string): boolean {
  const { launcher, word, before } = mention;
  if (word.includes('*'))
    return holdsAgentSettings(launcher) && !before.endsWith('(') && word.includes('.') && matchesPath(word, path);
  const isAgents =
    holdsAgentSettings(launcher) ||
    launcher.split('/').some((name) => AGENT_FOLDERS.has(name)) ||
    launcher.endsWith('extension.json');
  const isActedOn = /\.(?:txt|sql|ipynb)$/.test(path) && !/(?:readme|licen[cs]e|changelog)[^/]*$/i.test(path);
  return (isAgents || isActedOn) && leadsTo(mention, [path]);
}

function runs(mention: Mention, path: string): boolean {
  const { launcher, word, before } = mention;
  // Whatever runs a project's tests runs them all, named or not.
  if (isTestName(path)) return false;
  const asModule = { ...mention, word: word.replace(/(?<=\w)\.(?=\w)/g, '/') };
  if (isFolderEntry(path) && /(?:\brun|-m|python3?)\s+$/.test(before) && leadsTo(asModule, [posix.dirname(path)]))
    return true;
  if (!INTERPRETED.has(extensionOf(path))) return RUNS_NEXT.test(before) && leadsTo(mention, [path]);
  if (EXPORTS_NEXT.test(before) || CHECKS_NEXT.test(before)) return false;
  if (BUNDLER_CONFIG.test(launcher) && !/\b(?:import|from|require|resolve|loader)\b/.test(before)) return false;
  const bare = withoutExtension(path);
  if (path.endsWith('.py') && /(?:-m|-p|import|from)\s+$/.test(before) && leadsTo(asModule, [bare])) return true;
  return leadsTo(mention, word.includes('/') ? [path, bare, `${bare}.js`] : [path]);
}

const withoutExtension = (path: string): string => path.replace(/\.[^./]+$/, '');

/** Whether the word can mean one of these paths, which are relative to the read root. */
function leadsTo({ launcher, word, before }: Mention, paths: string[]): boolean {
  const folder = posix.dirname(launcher);
  if (paths.includes(posix.join(folder, word))) return true;
  // A manifest's commands start in its folder, and so do an import's paths.
  const startsHere = isCodeName(launcher) ? word.startsWith('.') : PROJECT_MANIFEST.test(posix.basename(launcher));
  if (startsHere && !/\bcd\s|\$\W?$/.test(before)) return false;
  // Any other may start at the root, after a variable, in a container's copy, or in any folder that the launcher serves.
  const tail = word.replace(/^(?:\.{0,2}\/|[A-Z_]+\/)+/, '');
  const served = folder.replace(/(?:^|\/)\.[^/].*/, '') || '.';
  return paths.some(
    (path) =>
      tail === path ||
      (word.startsWith('/') && tail.endsWith(`/${path}`)) ||
      (isWithin(served, path) && path.endsWith(`/${tail}`)),
  );
}
