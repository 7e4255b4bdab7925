import type { Scope } from './types.js';

/** A tool's flags by meaning. Each is a list parted by spaces. */
export interface Flags {
  /** Take a value that says nothing of the scope. */
  valued?: string;
  /** Take a value that selects tests by name, marker or tag. */
  filters?: string;
  /** Take a value that names a package, module or project. */
  packages?: string;
  /** Take a value that names a file or folder. */
  paths?: string;
  /** Take no value, and narrow the run. */
  narrows?: string;
  /** With one of these, nothing is checked. */
  idle?: string;
}

export interface Arguments {
  flags: string[];
  operands: string[];
  /** What follows `--`. */
  passedOn: string[];
  paths: string[];
  packages: string[];
  filters: string[];
}

type Selection = Partial<Omit<Scope, 'whole' | 'excluded'>>;

const ALWAYS_IDLE = '--version --help -help --dry-run --dryRun --list --init --print-config --showConfig --show-config';
const ALWAYS_VALUED =
  '--config --reporter --format --output --timeout --workers --jobs --cwd --color-mode --log-level --loglevel';
const EVERYTHING = new Set(['.', './', './...', '...', '//...', 'all', '*', '**', '**/*']);
const PLAIN_VALUE = /^(?:[\d.]+[a-z%]{0,2}|true|false|auto|always|never)$/;

const lists = new Map<string, Set<string>>();

/** Whether a space-parted list from one of the tables holds the word. */
export function listed(list: string | undefined, word: string): boolean {
  if (list === undefined) return false;
  let words = lists.get(list);
  if (!words) {
    words = new Set(list.split(' '));
    lists.set(list, words);
  }
  return words.has(word);
}

export function readArguments(args: readonly string[], known: Flags): Arguments {
  const read: Arguments = { flags: [], operands: [], passedOn: [], paths: [], packages: [], filters: [] };
  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? '';
    if (word === '--') {
      read.passedOn = args.slice(at + 1);
      break;
    }
    if (!word.startsWith('-')) {
      if (!word.startsWith('+') && !PLAIN_VALUE.test(word)) read.operands.push(word);
      continue;
    }
    const equals = word.indexOf('=');
    const flag = equals < 0 ? word : word.slice(0, equals);
    const attached = equals < 0 ? undefined : word.slice(equals + 1);
    if (attached === 'false') continue;
    read.flags.push(flag);
    const kind = (['filters', 'packages', 'paths'] as const).find((name) => listed(known[name], flag));
    if (kind) read[kind].push(attached ?? args[++at] ?? '');
    else if (listed(known.narrows, flag)) read.filters.push(flag);
    else if (attached === undefined && (listed(known.valued, flag) || listed(ALWAYS_VALUED, flag))) at++;
  }
  return read;
}

export function hasFlag(read: Arguments, list: string | undefined): boolean {
  return read.flags.some((flag) => listed(list, flag));
}

export function isIdle(read: Arguments, known: Flags): boolean {
  return hasFlag(read, ALWAYS_IDLE) || hasFlag(read, known.idle) || read.flags.includes('-h');
}

export function scopeOf(...parts: Selection[]): Scope {
  const gather = (kind: 'paths' | 'packages' | 'filters'): string[] => {
    const named: string[] = [];
    for (const part of parts) for (const name of part[kind] ?? []) if (name !== '') named.push(name);
    return named.some((name) => EVERYTHING.has(name)) ? [] : named;
  };
  const [paths, packages, filters] = [gather('paths'), gather('packages'), gather('filters')];
  return { whole: paths.length + packages.length + filters.length === 0, paths, packages, filters, excluded: [] };
}

/** The ways in which runners are told to leave tests out. The value is attached, or is the next word. */
const EXCLUDES =
  /^(?:--(?:exclude(?:-task|-group|-regex|-pattern|-tags?)?|ignore(?:-glob)?|deselect|skip(?:-testing)?|grep-invert|testPathIgnorePatterns|test-skip-pattern)|-skip(?:-testing)?)(?:[=:](.*))?$/;
const SKIPS_ALL = /^-D(?:skipTests|skipITs|maven\.test\.skip|maven\.test\.failure\.ignore)(?:=true)?$/;
const SHORT_EXCLUDES: Record<string, string> = { gradle: '-x', ctest: '-E -LE' };

export function exclusionsOf(runner: string, args: readonly string[]): string[] {
  return args.flatMap((word, at) => {
    const [flag, attached] = EXCLUDES.exec(word) ?? [];
    if (flag || listed(SHORT_EXCLUDES[runner], word)) return [attached ?? args[at + 1] ?? word];
    if (SKIPS_ALL.test(word)) return ['the tests'];
    return /(?:^|=| and )(?:not |[!~]\S)|\(\?!/.test(word) && !word.startsWith('~/') ? [word] : [];
  });
}
