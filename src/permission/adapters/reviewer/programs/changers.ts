import type { Word } from '../../../../shell/index.js';
import { type Finding, unknown } from '../findings.js';
import { changes, forPaths, has, type Rule, withGrammar } from './arguments.js';
import { searches } from './searches.js';

/** `SOURCE… TARGET`. */
export function moves(operands: Word[], folder: string, copies = false): Finding[] {
  const target = operands.at(-1);
  if (!target || operands.length < 2 || target.kind === 'glob')
    return [unknown('It cannot tell where the files would go.')];
  if (operands.slice(0, -1).some(({ value }) => /(?:^|\/)\.{1,2}\/*$/.test(value)))
    return [unknown('It cannot tell which folder would move.')];
  return forPaths([target], folder, (at) => ({ type: 'list', at })).flatMap((found) =>
    'at' in found
      ? forPaths(operands.slice(0, -1), folder, (at) => ({ type: 'move', at, to: found.at, copies }))
      : found,
  );
}

// It has no settings and no plugins, and changes only layout. `-r` would rewrite code.
const gofmt = withGrammar({ flags: '-dlsw' }, (args, { cwd }) => {
  if (has(args, '-w')) return changes(args.operands, cwd, 'format');
  const reach = { names: '*.go', ignored: 'all' as const, hidden: 'all' as const, skipped: ['.git'] };
  return args.operands.length > 0 ? searches(args.operands, cwd, reach) : [];
});

/** Programs that change the files that they name, and no others. */
export const CHANGING_PROGRAMS: Record<string, Rule> = {
  rm: withGrammar({ flags: '-frRv --force --recursive' }, ({ operands }, { cwd }) => changes(operands, cwd, 'delete')),
  rmdir: withGrammar({}, ({ operands }, { cwd }) => changes(operands, cwd, 'delete')),
  tee: withGrammar({ flags: '-a' }, (args, { cwd }) =>
    changes(args.operands, cwd, has(args, '-a') ? 'edit' : 'replace'),
  ),
  touch: withGrammar({}, ({ operands }, { cwd }) => changes(operands, cwd, 'edit')),
  // With `-p` it makes each folder on the way, also one that a `..` then leaves.
  mkdir: withGrammar({ flags: '-pv --parents' }, ({ operands }, { cwd }) =>
    operands.some(({ value }) => /[^./]\/+\.\.(?:\/|$)/.test(value))
      ? [unknown('It cannot tell which folders mkdir makes.')]
      : changes(operands, cwd, 'folder'),
  ),
  mv: withGrammar({ flags: '-fnv' }, ({ operands }, { cwd }) => moves(operands, cwd)),
  cp: withGrammar({ flags: '-fnv' }, ({ operands }, { cwd }) => moves(operands, cwd, true)),
  gofmt,
};
