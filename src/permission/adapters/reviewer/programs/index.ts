import { resolvePath } from '../../../../shell/index.js';
import { type Change, type Finding, unknown } from '../findings.js';
import { forPaths, has, type Rule, withGrammar } from './arguments.js';
import { git } from './git.js';
import { PLAIN_PROGRAMS } from './plain.js';
import { SCRIPTED_PROGRAMS } from './scripted.js';
import { SEARCH_PROGRAMS } from './searches.js';

const changes = (words: Parameters<typeof forPaths>[0], folder: string, change: Change): Finding[] =>
  forPaths(words, folder, (at) => ({ type: 'change', at, change }));

/**
 * The shell layer works out the folder of later commands by text, as if each `cd` succeeds. That holds for a lone
 * `cd` to a folder that exists, with no `..` after a name. Its target is the next command's folder, which is checked.
 */
const cd: Rule = ({ name, args: [target, ...rest], cwd, pipedInto, after, redirects, wrappers }) => {
  const isPlain =
    target !== undefined &&
    target.kind !== 'glob' &&
    rest.length === 0 &&
    !/^[-+$]|^[A-Za-z]:|^$/.test(target.value) &&
    !target.value
      .replace(/^(?:\.\.(?:\/|$))+/, '')
      .split('/')
      .includes('..');
  const isAlone =
    name.value === 'cd' && !pipedInto && after !== '|' && wrappers.every((wrapper) => wrapper.name.endsWith('sh'));
  const cannotFail = redirects.every(({ target: { value } }) => value === '/dev/null');
  if (!isPlain || !isAlone || !cannotFail) return [unknown('It cannot tell where cd leads.')];
  return forPaths([target], cwd, ({ path }) =>
    path.startsWith('~')
      ? unknown('It cannot tell where cd leads.')
      : { type: 'enter', folder: resolvePath(cwd, path) },
  );
};

export const PROGRAMS: ReadonlyMap<string, Rule> = new Map(
  Object.entries<Rule>({
    ...PLAIN_PROGRAMS,
    ...SEARCH_PROGRAMS,
    ...SCRIPTED_PROGRAMS,
    git,
    cd,
    rm: withGrammar({ flags: '-frRv --force --recursive' }, ({ operands }, { cwd }) =>
      changes(operands, cwd, 'delete'),
    ),
    tee: withGrammar({ flags: '-a' }, (args, { cwd }) =>
      changes(args.operands, cwd, has(args, '-a') ? 'edit' : 'replace'),
    ),
  }),
);
