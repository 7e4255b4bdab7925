import { sha256 } from '../../access/secrets.js';
import type { GateRequest, Subject } from '../../contract/gates.js';
import { isRecord } from '../../lib/record.js';
import { excerpt } from '../../shell/mask.js';

// A request is digested in several forms, which share its large parts. Nothing changes a request once it is parsed.
const LARGE = 4096;
const largeForms = new WeakMap<object, string>();

/** RFC 8785: keys in UTF-16 order, no white space, and JavaScript's own strings and numbers. */
function canonicalJson(value: unknown): string {
  if (typeof value === 'string') return quoted(value);
  if (Number.isFinite(value)) return `${value as number}`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const form =
    largeForms.get(value) ??
    (isRecord(value) ? `{${membersOf(value)}}` : `[${(value as unknown[]).map(canonicalJson).join(',')}]`);
  if (form.length > LARGE) largeForms.set(value, form);
  return form;
}

function membersOf(record: Record<string, unknown>): string {
  let members = '';
  for (const key of Object.keys(record).sort()) {
    const value = record[key];
    if (value !== undefined) members += `${members && ','}${quoted(key)}:${canonicalJson(value)}`;
  }
  return members;
}

const quoted = (text: string): string => (/[^ !#-[\]-~]/.test(text) ? JSON.stringify(text) : `"${text}"`);

/** Whether digesting it has taken a while. */
export const isLarge = (value: object): boolean => (largeForms.get(value)?.length ?? 0) > 16 * LARGE;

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
  return subjectDigest(undescribed(request));
}

/** What rules know a call by. Some of 0.1.0's know it only with its description. */
export function ruleDigests(request: GateRequest): [call: string, subject: string] {
  const subject = subjectDigest(request);
  const call = undescribed(request);
  return [call === request ? subject : subjectDigest(call), subject];
}

function undescribed(request: GateRequest): GateRequest {
  const { input } = request;
  const isDescribed = isRecord(input) && typeof input.description === 'string';
  return isDescribed ? { ...request, input: { ...input, description: undefined } } : request;
}

export function subjectOf({ toolName, summary, command }: GateRequest): Subject {
  return { toolName: excerpt(toolName), summary: excerpt(summary), command: command && excerpt(command) };
}
