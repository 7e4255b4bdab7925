import { posix } from 'node:path';
import type { EvidenceResults, PathFacts } from '../../../../contract/evidence-results.js';
import type { EvidenceKind } from '../../../../contract/vocabulary.js';
import type { EvidenceRequest } from '../../../../workspace/evidence/types.js';
import { human, type Location, type Objection, quoted, unknown } from '../findings.js';
import type { PathGlobs } from '../paths/objections.js';

export const REVIEWER_EVIDENCE_KINDS = [
  'fs.stat',
  'fs.read',
  'fs.glob',
  'git.status',
  'git.diff',
] as const satisfies readonly EvidenceKind[];
type Kind = (typeof REVIEWER_EVIDENCE_KINDS)[number];

export type Ask = (request: EvidenceRequest) => Promise<{ result: unknown; truncated: boolean }>;

/** What the user has told the reviewer. */
export interface Preferences extends PathGlobs {
  trusted?: readonly string[];
}

/** Ends a check. */
export class Objected extends Error {
  constructor(readonly objection: Objection) {
    super(objection.reason);
  }
}

export function raise(objection: Objection | undefined): void {
  if (objection) throw new Objected(objection);
}

/** Runs each check, even after one had a doubt: a later one may call for a human, and that comes first. */
export async function checkEach<Item>(items: Iterable<Item>, check: (item: Item) => unknown): Promise<void> {
  let doubt: Objection | undefined;
  for (const item of items) {
    try {
      await check(item);
    } catch (error) {
      if (!(error instanceof Objected) || error.objection.category) throw error;
      doubt ??= error.objection;
    }
  }
  raise(doubt);
}

export interface Inquiry {
  root: string;
  /** The working directory, absolute and as the request gives it. */
  start: string;
  preferences: Preferences;
  /** By absolute path, as it was asked. */
  facts: Map<string, PathFacts>;
  /** Known once any facts are. */
  hasRepository?: boolean;
  /** Asks once for each piece of evidence. A refusal, or a result that was cut short, is an objection. */
  look<K extends Kind>(kind: K, args?: Record<string, unknown>): Promise<EvidenceResults[K]>;
}

const MAX_REQUESTS = 24;
/** A request is its observation's target, which may take 4,096 bytes. This leaves room for the other arguments. */
const MAX_LIST_BYTES = 2000;
const MAX_LIST_LENGTH = 256;

export function openInquiry(root: string, start: string, preferences: Preferences, ask: Ask): Inquiry {
  const answers = new Map<string, unknown>();
  return {
    root,
    start,
    preferences,
    facts: new Map(),
    async look<K extends Kind>(kind: K, args: Record<string, unknown> = {}) {
      const key = JSON.stringify([kind, args]);
      if (!answers.has(key)) {
        if (answers.size === MAX_REQUESTS)
          raise(human('insufficient_evidence', `It would take more than ${MAX_REQUESTS} evidence requests.`));
        const named = [args.ref ?? args.paths ?? args.path ?? 'the workspace'].flat() as string[];
        const others = named.filter((name) => name !== '.');
        const subject = quoted(others.map((name) => name.replace(/^\.\//, '')).join(' or ') || '.');
        const { result, truncated } = await ask({ kind, args }).catch((error: unknown) => {
          throw new Objected(refusal(error, subject));
        });
        if (truncated) raise(human('insufficient_evidence', `There is too much in ${subject} to check.`));
        answers.set(key, result);
      }
      return answers.get(key) as EvidenceResults[K];
    },
  };
}

function refusal(error: unknown, subject: string): Objection {
  const code = error instanceof Error && 'code' in error ? error.code : undefined;
  if (code === 'access_refused') return human('credential_access', `Access to ${subject} is refused.`);
  if (code === 'containment_refused')
    return human('target_ambiguity', `${subject} is not an ordinary path inside the read root.`);
  return human('insufficient_evidence', `The evidence on ${subject} could not be had.`);
}

export const WITHHELD = human('insufficient_evidence', 'The access verifier kept out a file that has to be checked.');

/** Distinct texts, in lists that each fit one evidence request. */
export function inBatches(texts: string[]): string[][] {
  const batches: string[][] = [];
  let bytes = 0;
  for (const text of new Set(texts)) {
    const size = Buffer.byteLength(JSON.stringify(text).replaceAll(' ', '\\u0020')) + 1;
    const last = batches.at(-1);
    const fits = last && bytes + size <= MAX_LIST_BYTES && last.length < MAX_LIST_LENGTH;
    if (fits) last.push(text);
    else batches.push([text]);
    bytes = fits ? bytes + size : size;
  }
  return batches;
}

/** Absolute, with the path's own `..` left in: after a link, it leads to the parent of the link's target. */
export function absolute({ start }: Inquiry, { folder, path }: Location): string {
  const base = posix.resolve(start, folder);
  if (path === '.') return base;
  return path.startsWith('/') ? path : `${base}/${path}`;
}

/** For a path that evidence gave, which is relative to the read root. */
export function underRoot({ root }: Inquiry, path: string): Location {
  return { folder: root, path };
}

/** Asks for the facts of all these places in as few requests as will do. */
export async function learn(inquiry: Inquiry, places: Location[]): Promise<void> {
  const { start, root, facts } = inquiry;
  const missing = [start, ...places.map((at) => absolute(inquiry, at))].filter((path) => !facts.has(path));
  const shortened = (path: string): string =>
    path === root ? '.' : path.startsWith(`${root}/`) ? `.${path.slice(root.length)}` : path;
  const byShort = new Map(missing.map((path) => [shortened(path), path]));
  for (const paths of inBatches([...byShort.keys()])) {
    const found = await inquiry.look('fs.stat', { path: '.', paths });
    if (!('entries' in found)) throw new Objected(WITHHELD);
    inquiry.hasRepository = found.repository;
    for (const [index, path] of paths.entries()) {
      const entry = found.entries[index];
      if (entry) facts.set(byShort.get(path) ?? path, entry);
      else raise(human('credential_access', `Access to ${quoted(path)} is refused.`));
    }
  }
}

export async function factsOf(inquiry: Inquiry, at: Location): Promise<PathFacts> {
  await learn(inquiry, [at]);
  const facts = inquiry.facts.get(absolute(inquiry, at));
  if (!facts) throw new Objected(WITHHELD);
  return facts;
}

/** Like `factsOf`, but the path must be where its text says, with no link after the working directory. */
export async function directFactsOf(inquiry: Inquiry, at: Location): Promise<PathFacts> {
  const path = absolute(inquiry, at);
  const found = await factsOf(inquiry, at);
  const start = await factsOf(inquiry, { folder: '.', path: '.' });
  const byText = [
    posix.resolve(inquiry.root, start.path, posix.relative(inquiry.start, path)),
    ...(at.path.startsWith('/') || at.folder.startsWith('/') ? [posix.resolve(path)] : []),
  ];
  if (!byText.includes(posix.resolve(inquiry.root, found.path)))
    raise(human('target_ambiguity', `${quoted(path)} leads through a link.`));
  return found;
}

/** The folder's place under the read root. */
export async function enter(inquiry: Inquiry, folder: string): Promise<string> {
  const found = await directFactsOf(inquiry, { folder, path: '.' });
  const isOpen = found.type === 'directory' && (Number.parseInt(found.mode, 8) & 0o100) !== 0;
  if (!isOpen) raise(unknown(`${quoted(found.path)} is not a folder that can be entered.`));
  return found.path;
}

export async function matching(
  inquiry: Inquiry,
  path: string,
  pattern: string,
  more: Record<string, unknown> = {},
): Promise<{ matches: string[]; omitted: number; omittedHidden: number; omittedIgnored?: number }> {
  const found = await inquiry.look('fs.glob', { path, pattern, ...more });
  return found.exists ? found : { matches: [], omitted: 0, omittedHidden: 0 };
}

/** The first of these paths, which evidence gave, where not all is tracked and matches HEAD. */
export async function firstUnrestorable(inquiry: Inquiry, all: string[]): Promise<string | undefined> {
  for (const paths of inBatches(all)) {
    const found = await inquiry.look('git.diff', { paths, names: true });
    if (!found.repository) return paths[0];
    if (found.restorable !== true) return found.unrestorable?.[0] ?? paths[0];
  }
  return undefined;
}
