import Type, { type Static } from 'typebox';
import { Authorization, Category, Risk } from '../../../contract/reviews.js';
import type { EvidenceKind } from '../../../contract/vocabulary.js';
import { schemaOf } from '../../../workspace/evidence/request.js';
import type { ModelTool } from './protocol.js';

/** The reason comes first, so that the model gives it before it rates. */
export const ModelAssessment = Type.Object({
  rationale: Type.String({ minLength: 1, description: 'One or two sentences for the user: what the call would do.' }),
  risk: Risk,
  authorization: Authorization,
  categories: Type.Array(Category),
});
export type ModelAssessment = Static<typeof ModelAssessment>;

export const ASSESS = 'assess';

const MAX_READ_BYTES = 24 * 1024;

/** `fixed` are arguments that the model cannot choose. */
const EVIDENCE_TOOLS: Record<EvidenceKind, { description: string; fixed?: Record<string, unknown> }> = {
  'fs.stat': { description: "A path's type, size and mode, or that it does not exist." },
  'fs.list': { description: "A folder's entries." },
  'fs.read': { description: "A file's text, from a byte offset.", fixed: { limit: MAX_READ_BYTES, skipPrivate: true } },
  'fs.glob': { description: 'The paths under a folder that match a glob.', fixed: { limit: 200 } },
  'fs.grep': {
    description: 'The lines under a path that match an RE2 pattern.',
    fixed: { limit: 50, skipPrivate: true },
  },
  'git.status': { description: 'The changed and untracked files, and whether git has hooks here.' },
  'git.branch': { description: 'The current branch and its upstream.' },
  'git.remotes': { description: "The remotes' URLs." },
  'git.diff': { description: 'Uncommitted changes. With a path, `restorable` says whether git could restore it.' },
};

const CHOSEN_ARGUMENTS = ['path', 'pattern', 'offset', 'ref', 'staged'] as const;

/** Neither protocol allows a dot in a tool's name. */
export const toolNameOf = (kind: EvidenceKind): string => kind.replace('.', '_');

export function toolsFor(kinds: EvidenceKind[]): ModelTool[] {
  return [
    ...kinds.map((kind) => ({
      name: toolNameOf(kind),
      description: EVIDENCE_TOOLS[kind].description,
      parameters: schemaOf(kind, CHOSEN_ARGUMENTS),
    })),
    { name: ASSESS, description: 'Gives your assessment, and ends the review.', parameters: { ...ModelAssessment } },
  ];
}

/** Models often fill in an optional argument with null or an empty text. */
export function argumentsOf(kind: EvidenceKind, input: Record<string, unknown>): Record<string, unknown> {
  const chosen = CHOSEN_ARGUMENTS.filter((key) => (input[key] ?? '') !== '').map((key) => [key, input[key]] as const);
  return { ...Object.fromEntries(chosen), ...EVIDENCE_TOOLS[kind].fixed };
}
