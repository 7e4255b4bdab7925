import type { Api } from '../../client/api.js';
import type { Answer, Gate } from '../../contract/gates.js';
import { printable } from '../../lib/printable.js';
import type { Page } from '../../store/pages.js';
import { connect, type RemoteFlags } from '../remote.js';

export interface ListFlags extends RemoteFlags {
  state: string;
  session?: string;
  project?: string;
  search?: string;
  json?: boolean;
}

export interface AnswerFlags extends RemoteFlags {
  always?: boolean;
  reason?: string;
  json?: boolean;
}

export async function showGates(id: string | undefined, flags: ListFlags): Promise<void> {
  const remote = connect(flags);
  if (id !== undefined) return print(await remote<Gate>('GET', `/v1/gates/${encodeURIComponent(id)}`), flags);
  const gates = await listGates(remote, flags);
  if (flags.json) console.log(safeJson(gates));
  else console.log(gates.map(describe).join('\n\n') || `No gate is ${flags.state}.`);
}

export async function answer(id: string, action: Answer['action'], flags: AnswerFlags): Promise<void> {
  const path = `/v1/gates/${encodeURIComponent(id)}/response`;
  print(await connect(flags)<Gate>('POST', path, { body: { action, reason: flags.reason } }), flags);
}

/** All the open gates, or the latest page of any other state. */
async function listGates(remote: Api, { state, session, project, search }: ListFlags): Promise<Gate[]> {
  const gates: Gate[] = [];
  const query = new URLSearchParams({
    state,
    ...(session && { session }),
    ...(project && { project }),
    ...(search && { q: search }),
  });
  const cursors = new Set<string>();
  while (true) {
    const { items, nextCursor } = await remote<Page<Gate>>('GET', `/v1/gates?${query.toString()}`);
    if (!Array.isArray(items)) throw new Error("The reply is not a list of gates. Check that the URL is Proofgate's.");
    gates.push(...items);
    if (!nextCursor || state !== 'open') return gates.reverse();
    if (cursors.has(nextCursor))
      throw new Error("The service gave the same page twice. Check that the URL is Proofgate's.");
    cursors.add(nextCursor);
    query.set('cursor', nextCursor);
  }
}

function print(gate: Gate, { json }: { json?: boolean }): void {
  console.log(json ? safeJson(gate) : describe(gate));
}

/** JSON leaves direction marks and C1 controls as they are, and a terminal would obey them. */
function safeJson(value: unknown): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (char) => char.split('').map(escaped).join(''));
}

/** Nothing of the request is cut, since the harmful part of a command is often its end. */
function describe(gate: Gate): string {
  const { request, resolution } = gate;
  const lead = `${request.toolName}: `;
  const secondsLeft = Math.max(0, Math.round((Date.parse(gate.expiresAt) - Date.now()) / 1000));
  const status = resolution
    ? `${gate.state} by ${resolution.by} (${resolution.source})`
    : `${gate.needsHuman ? 'needs a human' : 'in review'}, ${secondsLeft} s left`;
  const rows: [string, string | null | undefined][] = [
    [request.toolName, request.summary.startsWith(lead) ? request.summary.slice(lead.length) : request.summary],
    ['command', request.command],
    ['input', request.input === undefined ? undefined : JSON.stringify(request.input)],
    ['folder', request.workingDirectory ?? gate.readRoot],
    ['from', [gate.project, gate.host, gate.reporter].filter(Boolean).join(', ') || undefined],
    ...request.requirements
      .filter(({ match }) => match !== request.command)
      .map(({ kind, match }): [string, string] => [kind, match]),
    ['why', resolution?.reason ?? gate.needsHumanReason],
    ['rule', gate.ruleId],
    ['the host', gate.hostAnswer],
  ];
  const lines = rows.filter(([, text]) => text != null).map(([label, text]) => `  ${label}: ${text}`);
  return [`${gate.id}  ${status}`, ...lines].map(printable).join('\n');
}
