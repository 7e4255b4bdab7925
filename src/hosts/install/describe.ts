import { heldSeconds } from '../core/connections.js';
import type { Wanted } from './provision.js';

const quoted = (texts: string[]): string => texts.map((text) => JSON.stringify(text)).join(', ') || 'none';

/** A connection in the words that `init` and `doctor` show. */
export function describeConnection({ url, relay, project, approvals }: Wanted): string[] {
  const service = [`service: ${url ?? 'local, started on demand'}${relay ? ', on another machine' : ''}`];
  if (project) service.push(`project: ${project}`);
  if (!approvals) return [...service, 'approvals: off'];
  const { profile, enforce, enforceOnly, trusted, ordinaryPaths, protectedPaths, model, waitSeconds } = approvals;
  if (enforce)
    service.push(
      `enforced: the rules of profile ${profile}; a held call waits ${heldSeconds(approvals)} s for an operator`,
    );
  if (enforceOnly) return [...service, 'approvals: off'];
  return [
    ...service,
    `approvals: profile ${profile}${trusted ? ', with the built-in reviewer' : ''}`,
    trusted && `trusted commands: ${quoted(trusted)}`,
    ordinaryPaths && `also ordinary: ${quoted(ordinaryPaths)}`,
    protectedPaths && `protected: ${quoted(protectedPaths)}`,
    model &&
      `model: ${model.protocol}:${model.name}${model.baseUrl ? ` at ${new URL(model.baseUrl).origin}` : ''}${model.dailyTokens ? `, ${model.dailyTokens} tokens a day` : ''}`,
    `anything else: ${waitSeconds > 0 ? `waits ${waitSeconds} s for an operator, then gets` : 'gets'} the agent's own prompt`,
  ].filter((line) => line !== undefined);
}
