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
  const fixed = glob
    .slice(0, glob.search(/[*?[{\\]|$/))
    .split('/')
    .slice(0, -1);
  return {
    matches: compiled(pathMatcher, glob),
    mayHold(folder) {
      const names = folder.split('/');
      return names.length < depth && names.every((name, index) => name === (fixed[index] ?? name));
    },
  };
}
