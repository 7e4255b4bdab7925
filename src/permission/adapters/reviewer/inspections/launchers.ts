/**
 * A launcher is a file that makes something else run or be obeyed: a manifest, a hook, a CI file, a shell script or an
 * agent's instructions. A file that a launcher names, or links to, is not ordinary, whatever its own name says.
 */
import type { PathFacts } from '../../../../contract/evidence-results.js';
import { isWithin, wordSet } from '../../../../workspace/evidence/names.js';
import { quoted } from '../findings.js';
import { kindOf } from '../paths/kinds.js';
import { importSpellingsOf, isPage, launches, spellingsOf } from '../paths/mentions.js';
import { weakening } from '../paths/objections.js';
import { SETTINGS_EXTENSIONS, SHELL_EXTENSIONS } from '../paths/tables.js';
import { type Inquiry, inBatches, Objected, raise, WITHHELD } from './inquiry.js';

const LAUNCHERS = [
  ...[...SETTINGS_EXTENSIONS, ...SHELL_EXTENSIONS].map((extension) => `*.${extension}`),
  ...wordSet(`
    .* **/.*/** *file *[a-z]file.* *.conf{,ig}.* BUILD WORKSPACE CMakeLists.txt *requirements*.txt setup.py build.rs
    {scripts,bin,tools,hack,ci,hooks,githooks,mise-tasks}/** [A-Z][A-Z]*.md {claude,agents,gemini}.md`),
];

/** They name files without running them, or are a test's data, or another checkout. */
const NOT_LAUNCHERS = [
  ...wordSet(`
    *-lock.* *.lock *.sum [tj]sconfig*.json .*ignore .gitattributes CODEOWNERS .editorconfig *codecov.y*ml labeler.yml
    *baseline* *suppressions* *.map *.jsonl *.log node_modules vendor third_party fixtures testdata locales worktrees
    .worktrees .yarn .cache`),
];

export async function checkNotLaunched(inquiry: Inquiry, files: PathFacts[]): Promise<void> {
  for (const { path, runByGit } of files) {
    if (runByGit) raise(weakening(path, "is named by one of git's hooks or settings"));
    const entry = inquiry.preferences.trusted?.find((command) => launches('trusted', command, path));
    if (entry !== undefined) raise(weakening(path, `is named by the trusted command ${quoted(entry)}`));
  }
  const paths = files.map(({ path }) => path);
  await checkMentions(inquiry, paths, LAUNCHERS, spellingsOf);
  // Instructions can import a page through any other page.
  await checkMentions(inquiry, paths.filter(isPage), ['*.md', '*.mdc'], importSpellingsOf);
}

async function checkMentions(
  inquiry: Inquiry,
  paths: string[],
  include: string[],
  spell: (path: string) => string[],
): Promise<void> {
  for (const containing of inBatches(paths.flatMap(spell))) {
    const found = await inquiry.look('fs.read', { path: '.', containing, include, exclude: NOT_LAUNCHERS });
    if (!('lines' in found) || found.withheld > 0) throw new Objected(WITHHELD);
    for (const path of paths) {
      const link = found.symlinks.find(
        ({ path: name, target }) =>
          target !== '.' && isWithin(target, path) && kindOf(name + path.slice(target.length)) !== 'ordinary',
      );
      if (link) raise(weakening(path, `is what ${quoted(link.path)} links to`));
      const line = found.lines.find((one) => one.path !== path && launches(one.path, one.text, path));
      if (line) raise(weakening(path, `is named by ${quoted(line.path)}, which may run it or have it obeyed`));
    }
  }
}
