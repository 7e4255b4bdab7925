import { posix } from 'node:path';
import { matchesWord } from '../../../../lib/glob.js';
import { extensionOf, isCodeName, withFolders } from '../../../../workspace/evidence/names.js';
import { human, type Objection, quoted, type TrustNeed, unknown } from '../findings.js';
import { isTestName, kindOf } from '../paths/kinds.js';
import {
  directFactsOf,
  enter,
  factsOf,
  firstUnrestorable,
  type Inquiry,
  learn,
  matching,
  raise,
  underRoot,
} from './inquiry.js';
import { IDLE_FILE, MANIFESTS, type Manifests } from './manifests.js';
import { readable } from './reading.js';
import { statusOf } from './repository.js';

const differs = (path: string): Objection =>
  human(
    'untrusted_code_execution',
    `${quoted(path)} may define the trusted command, and is untracked or differs from HEAD.`,
  );

/** The user trusted the command as the repository's last commit defines it. */
export async function checkTrust(inquiry: Inquiry, need: TrustNeed): Promise<void> {
  const byTool = need.tools.map((tool) => MANIFESTS.find(({ tools }) => tools.split(' ').includes(tool)));
  const tables = [...new Set(byTool.filter((table) => table !== undefined))];
  // An interpreter or a project's own script has no manifest: what defines it is among the entry's words.
  const isScript = /^(?:(?:ba|z)?sh|node|ruby|\.?\w*\/.*)$/.test(need.words[0] ?? '');
  const isUnknown = byTool.includes(undefined) && !isScript;
  const names = [...new Set(tables.flatMap(({ defining, others = '' }) => `${defining} ${others}`.split(' ')))].filter(
    Boolean,
  );
  const runs =
    byTool.includes(undefined) || tables.some((table) => table.runs === 'anything')
      ? 'anything'
      : tables.find((table) => table.runs)?.runs;

  await checkChangedFiles(inquiry, names, runs, isUnknown);
  const folders = [await enter(inquiry, need.folder), ...(await checkNamed(inquiry, need))].flatMap(withFolders);
  const present = names.length > 0 ? await checkPresent(inquiry, [...new Set(folders)], names) : [];
  for (const { defining } of tables) {
    const defines = anyOf(defining.split(' '));
    if (defining !== '' && !present.some((path) => defines(posix.basename(path))))
      raise(unknown('No manifest inside the read root defines the trusted command.'));
  }
  if (isUnknown) {
    const { matches } = await matching(inquiry, '.', '*', {
      paths: [...new Set(folders)],
      private: 'files',
      exclude: ['.*'],
    });
    const ignored = matches.find((path) => !IDLE_FILE.test(path));
    if (ignored !== undefined) raise(differs(ignored));
  }
  await checkExtras(inquiry, need);
}

/** A workspace's manifest, or one that another includes, can be anywhere in the tree. */
async function checkChangedFiles(
  inquiry: Inquiry,
  names: string[],
  runs: Manifests['runs'],
  isUnknown: boolean,
): Promise<void> {
  const { entries, omitted } = await statusOf(inquiry);
  const isManifest = anyOf(names);
  const paths = entries.map(({ path }) => path);
  const changed = paths.find((path) => path.split('/').some((name) => isManifest(name)));
  if (changed !== undefined) raise(differs(changed));
  if (omitted > 0 && (names.includes('.npmrc') || runs === 'anything'))
    raise(human('untrusted_code_execution', 'A secret file has changed, which may be settings such as an .npmrc.'));
  if (!runs) return;

  const places = paths.filter((path) => !IDLE_FILE.test(path)).map((path) => underRoot(inquiry, path));
  await learn(inquiry, places);
  for (const place of places) {
    const { path, project } = await factsOf(inquiry, place);
    const kind = kindOf(place.path, project);
    // An unknown tool's manifest may be a source file, of any name, at a project's top.
    const mayBeManifest =
      isUnknown && posix.dirname(path) === project && !isTestName(path) && extensionOf(path) !== 'md';
    const mayRun = kind === 'script' || (kind === 'hidden' && isCodeName(path));
    if (mayRun || mayBeManifest || (runs === 'anything' && kind !== 'ordinary' && kind !== 'instructions'))
      raise(differs(place.path));
  }
}

/** The status does not show a file that git ignores, or was told not to look at. Gives the manifests that exist. */
async function checkPresent(inquiry: Inquiry, folders: string[], names: string[]): Promise<string[]> {
  const pattern = `{${names.join(',')}}`;
  const present: string[] = [];
  for (const folder of folders) {
    const { matches, omitted } = await matching(inquiry, folder, pattern);
    // Evidence cannot name a secret such as `.npmrc`. One that git tracks would have shown in the status.
    const secrets = omitted > 0 ? await matching(inquiry, folder, pattern, { private: 'files' }) : undefined;
    if (secrets && (secrets.omittedIgnored !== 0 || secrets.omitted < omitted))
      raise(
        human(
          'insufficient_evidence',
          `A file such as .npmrc in ${quoted(folder)} may change what runs, and cannot be read.`,
        ),
      );
    present.push(...matches);
  }
  await learn(
    inquiry,
    present.map((path) => underRoot(inquiry, path)),
  );
  for (const path of present)
    if ((await factsOf(inquiry, underRoot(inquiry, path))).path !== path) raise(differs(path));
  await checkMatchHead(inquiry, present);
  return present;
}

async function checkMatchHead(inquiry: Inquiry, paths: string[]): Promise<void> {
  const changed = await firstUnrestorable(inquiry, paths);
  if (changed !== undefined) raise(differs(changed));
}

/** A script that the entry names must match HEAD. Gives the folders that it names, where manifests may be. */
async function checkNamed(inquiry: Inquiry, { folder, words }: TrustNeed): Promise<string[]> {
  const folders: string[] = [];
  const scripts: string[] = [];
  for (const [index, word] of words.entries()) {
    const path = word.slice(word.indexOf('=') + 1);
    const mayBePath =
      /[./]/.test(path) || (index > 0 && /^(?:-|(?:ba|z)?sh$|node$|python3?$)/.test(words[index - 1] ?? ''));
    // What the user named outside the read root is the user's own.
    if (!mayBePath || !/^[\w.]/.test(path)) continue;
    const found = await directFactsOf(inquiry, { folder, path });
    if (found.type !== undefined) (found.type === 'directory' ? folders : scripts).push(found.path);
  }
  await checkMatchHead(inquiry, scripts);
  return folders;
}

/** The paths after an entry must be in the read root. Go's `dir/...`, pytest's `file::test` and `file:12` count. */
async function checkExtras(inquiry: Inquiry, { folder, extras, onlyOrdinary }: TrustNeed): Promise<void> {
  const places = extras.map((extra) => ({ folder, path: extra.replace(/\/\.\.\.$|::.*|(?::\d+)+$/s, '') }));
  await learn(inquiry, places);
  for (const at of places) {
    const { type, path, project, ignored } = await readable(inquiry, at);
    if (type === undefined) raise(unknown(`${quoted(at.path)} is not a path in the read root.`));
    // A test runner runs whatever file it is given.
    const sample = type === 'directory' ? posix.join(path, 'a.test.ts') : path;
    const isFit =
      kindOf(sample, project) === 'ordinary' &&
      (onlyOrdinary !== 'tests' || isTestName(sample) || /(?:^|\/)(?:tests?|spec|__tests__|e2e)\//.test(path));
    if (ignored || (onlyOrdinary && !isFit))
      raise(unknown(`${quoted(at.path)} is not what the trusted command is usually given.`));
  }
}

function anyOf(globs: string[]): (name: string) => boolean {
  return (name) => globs.some((glob) => matchesWord(glob.toLowerCase(), name.toLowerCase()));
}
