import { posix } from 'node:path';
import type { EvidenceResults } from '../../../../contract/evidence-results.js';
import type { EvidenceKind } from '../../../../contract/vocabulary.js';
import type { EvidenceRequest } from '../../../../workspace/evidence/types.js';
import { human, type Location, type Objection, quoted, unknown } from '../findings.js';

export const REVIEWER_EVIDENCE_KINDS = [
  'fs.stat',
  'fs.read',
  'fs.glob',
  'git.status',
  'git.diff',
] as const satisfies readonly EvidenceKind[];
type Kind = (typeof REVIEWER_EVIDENCE_KINDS)[number];

export type Ask = (request: EvidenceRequest) => Promise<{ result: unknown; truncated: boolean }>;

/** Ends the check of one need. */
export class Objected extends Error {
  constructor(readonly objection: Objection) {
    super(objection.reason);
  }
}

export function raise(objection: Objection | undefined): void {
  if (objection) throw new Objected(objection);
}

export interface Inquiry {
  root: string;
  /** The working directory, absolute and as the request gives it. */
  start: string;
  /** Asks once for each piece of evidence. A refusal, or a result that was cut short, is an objection. */
  look<K extends Kind>(kind: K, args?: Record<string, string>): Promise<EvidenceResults[K]>;
}

const MAX_REQUESTS = 24;

/** A name that nothing has. */
export const NO_FILE = '.proofgate-no-such-file';

export function openInquiry(root: string, start: string, ask: Ask): Inquiry {
  const answers = new Map<string, unknown>();
  return {
    root,
    start,
    async look<K extends Kind>(kind: K, args: Record<string, string> = {}) {
      const key = JSON.stringify([kind, args]);
      if (!answers.has(key)) {
        if (answers.size === MAX_REQUESTS)
          raise(human('insufficient_evidence', `It would take more than ${MAX_REQUESTS} evidence requests.`));
        const subject = quoted(args.ref ?? args.path ?? kind);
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

/** Absolute, with the path's own `..` left in: after a link, it leads to the parent of the link's target. */
export function absolute({ start }: Inquiry, { folder, path }: Location): string {
  const base = posix.resolve(start, folder);
  if (path === '.') return base;
  return path.startsWith('/') ? path : `${base}/${path}`;
}

/** Like `fs.stat`, but the path must be where its text says, with no link after the working directory. */
export async function statDirect(inquiry: Inquiry, at: Location): Promise<EvidenceResults['fs.stat']> {
  const path = absolute(inquiry, at);
  const start = await inquiry.look('fs.stat', { path: inquiry.start });
  const found = await inquiry.look('fs.stat', { path });
  const byText = [
    posix.resolve(inquiry.root, start.path, posix.relative(inquiry.start, path)),
    ...(at.path.startsWith('/') ? [posix.resolve(path)] : []),
  ];
  if (!byText.includes(posix.resolve(inquiry.root, found.path)))
    raise(human('target_ambiguity', `${quoted(path)} leads through a link.`));
  return found;
}

/** The folder's place under the read root. */
export async function enter(inquiry: Inquiry, folder: string): Promise<string> {
  const found = await statDirect(inquiry, { folder, path: '.' });
  const isOpen = found.exists && found.type === 'directory' && (Number.parseInt(found.mode, 8) & 0o100) !== 0;
  if (!isOpen) raise(unknown(`${quoted(found.path)} is not a folder that can be entered.`));
  return found.path;
}

/** A folder under the read root and each one above it, up to the root, which is `.`. */
export function withParents(folder: string): string[] {
  return folder === '.' ? ['.'] : [folder, ...withParents(posix.dirname(folder))];
}

export async function matching(
  inquiry: Inquiry,
  path: string,
  pattern: string,
): Promise<{ matches: string[]; omitted: number; omittedHidden: number }> {
  const found = await inquiry.look('fs.glob', { path, pattern });
  return found.exists ? found : { matches: [], omitted: 0, omittedHidden: 0 };
}

export async function textOf(inquiry: Inquiry, path: string): Promise<string> {
  const found = await inquiry.look('fs.read', { path });
  if (found.exists && found.encoding !== 'utf8') raise(human('insufficient_evidence', `${quoted(path)} is not text.`));
  return found.exists ? found.content : '';
}

/** Whether all that is at a path is tracked and matches HEAD. */
export async function matchesHead(inquiry: Inquiry, path: string): Promise<boolean> {
  const found = await inquiry.look('git.diff', { path });
  return found.repository && found.restorable === true;
}
