import type { Wanted } from './provision.js';

/** A connection in the words that `init` and `doctor` show. */
export function describeConnection({ url, approvals }: Wanted): string[] {
  const service = `service: ${url ?? 'local, started on demand'}`;
  if (!approvals) return [service, 'approvals: off'];
  const { profile, trusted, waitSeconds } = approvals;
  return [
    service,
    `approvals: profile ${profile}${trusted ? ', with the built-in reviewer' : ''}`,
    ...(trusted ? [`trusted commands: ${trusted.map((command) => JSON.stringify(command)).join(', ') || 'none'}`] : []),
    `anything else: ${waitSeconds > 0 ? `waits ${waitSeconds} s for an operator, then gets` : 'gets'} the agent's own prompt`,
  ];
}
