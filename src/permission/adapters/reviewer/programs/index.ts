import { resolvePath } from '../../../../shell/index.js';
import { unknown } from '../findings.js';
import { forPaths, type Rule } from './arguments.js';
import { CHANGING_PROGRAMS } from './changers.js';
import { git } from './git.js';
import { PLAIN_PROGRAMS } from './plain.js';
import { SCRIPTED_PROGRAMS } from './scripted.js';
import { SEARCH_PROGRAMS } from './searches.js';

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
    ...CHANGING_PROGRAMS,
    git,
    cd,
  }),
);
