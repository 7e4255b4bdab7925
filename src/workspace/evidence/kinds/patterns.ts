import { RE2JS } from 're2js';
import { type Matcher, pathMatcher } from '../../../lib/glob.js';
import { EvidenceError } from '../types.js';

// Time is the text's length times the program's size, and counted repeats make a large program of a short pattern.
export const MAX_PROGRAM_SIZE = 2000;

/** RE2 has no backtracking, so a user's pattern runs in time linear in the text. */
export function regexMatcher(pattern: string): Matcher {
  const regex = compiled((source) => RE2JS.compile(source), pattern);
  if (regex.programSize() > MAX_PROGRAM_SIZE)
    throw new EvidenceError('invalid_evidence_request', 'pattern is too complex. Use smaller repeat counts.');
  return (text) => regex.test(text);
}

function compiled<Compiled>(compile: (pattern: string) => Compiled, pattern: string): Compiled {
  try {
    return compile(pattern);
  } catch {
    throw new EvidenceError(
      'invalid_evidence_request',
      'pattern is not valid. Close each bracket; searches use RE2 syntax, without look-around or back-references.',
    );
  }
}

/**
 * Whether any of these globs matches a relative path. One without a slash is matched against the last name alone.
 * Plain names and `*.ext`, which long lists mostly hold, are looked up and not matched one by one.
 */
export function anyGlob(globs: readonly string[] = []): Matcher {
  const isPlain = (glob: string): boolean => /^(?:\*\.)?[^*?[{\\/]+$/.test(glob);
  const plain = new Set(globs.filter(isPlain));
  const others = globs
    .filter((glob) => !isPlain(glob))
    .map((glob) => ({ isWhole: glob.includes('/'), matches: compiled(pathMatcher, glob.replace(/^\.\//, '')) }));
  return (path) => {
    const name = path.slice(path.lastIndexOf('/') + 1);
    return (
      plain.has(name) ||
      [...name.matchAll(/\./g)].some(({ index }) => plain.has(`*${name.slice(index)}`)) ||
      others.some(({ isWhole, matches }) => matches(isWhole ? path : name))
    );
  };
}

/** Both take a path relative to where the search starts. */
export interface Glob {
  matches: Matcher;
  /** Whether anything under this folder could match. */
  mayHold: Matcher;
}

export function parseGlob(given: string): Glob {
  const glob = given.replace(/^\.\//, '');
  const segments = glob.split('/');
  if (glob.startsWith('/') || segments.includes('..'))
    throw new EvidenceError('containment_refused', 'A glob is relative to `path`, and cannot climb out of it.');
  const depth = glob.includes('**') ? Infinity : segments.length;
  // Up to the first part that can span a slash, each segment must match a folder's name.
  const leading = glob
    .slice(0, glob.search(/\*\*|[[{\\]|$/))
    .split('/')
    .slice(0, -1)
    .map(pathMatcher);
  return {
    matches: compiled(pathMatcher, glob),
    mayHold(folder) {
      const names = folder.split('/');
      return names.length < depth && names.every((name, index) => leading[index]?.(name) ?? true);
    },
  };
}
