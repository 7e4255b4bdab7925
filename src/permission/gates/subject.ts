import { sha256 } from '../../access/secrets.js';
import type { GateRequest, Subject } from '../../contract/gates.js';
import { isRecord } from '../../lib/record.js';
import { excerpt } from '../../shell/mask.js';

/** RFC 8785: keys in UTF-16 order, no white space, and JavaScript's own strings and numbers. */
function canonicalJson(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${members.map(([key, member]) => `${JSON.stringify(key)}:${canonicalJson(member)}`).join(',')}}`;
}

export function digestOf(value: unknown): string {
  return sha256(canonicalJson(value));
}

/** The summary and descriptions are for people, so rewording them changes no subject. */
export function subjectDigest(request: GateRequest): string {
  return digestOf({
    ...request,
    summary: undefined,
    requirements: request.requirements.map(({ kind, match }) => ({ kind, match })),
  });
}

/** What a stored rule is for. An agent words the `description` in a tool's input anew each time. */
export function callDigest(request: GateRequest): string {
  const { input } = request;
  const isDescribed = isRecord(input) && typeof input.description === 'string';
  return subjectDigest(isDescribed ? { ...request, input: { ...input, description: undefined } } : request);
}

export function subjectOf({ toolName, summary, command }: GateRequest): Subject {
  return { toolName: excerpt(toolName), summary: excerpt(summary), command: command && excerpt(command) };
}
