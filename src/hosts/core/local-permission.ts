import { fileSource, readLastTurn, type Turn } from '../../false-green/transcript/index.js';
import { connectionsFor, readRootOf } from './connections.js';
import { type GateSubject, subjectOf } from './gate-request.js';
import type { Answer, CallEvent, Hooked, Host } from './host.js';
import { connect } from './local-service.js';
import { askGate } from './permission.js';
import { caughtUp, withTranscript } from './transcripts.js';

/** `proofgate hook`'s answer to a PermissionRequest. It decides nothing unless `init` turned approvals on here. */
export async function answerPermission(event: CallEvent, { host, data, folder }: Hooked): Promise<Answer> {
  const connection = connectionsFor(data, folder).find(({ approvals }) => approvals);
  if (!connection?.approvals) return {};
  const [api, call] = await Promise.all([connect(data, connection), readCall(host, event)]);
  // The host ends the hook when the user answers its own prompt first, and the gate must not stay behind.
  const ended = new AbortController();
  for (const name of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.once(name, () => ended.abort());
  const { profile, waitSeconds } = connection.approvals;
  const session = { host: host.name, id: event.session, profile, readRoot: readRootOf(connection, folder) };
  return { decision: await askGate(call, { api, session, waitSeconds, signal: ended.signal }) };
}

function readCall({ callOf }: Host, event: CallEvent): Promise<GateSubject> {
  const lacksCall = (turn: Turn): boolean => callOf(event, turn).folder === undefined;
  return withTranscript(event.transcript ?? '', async (fd) => {
    const turn = await caughtUp(fd, () => readLastTurn(fileSource(fd)), lacksCall);
    return subjectOf(callOf(event, turn), turn);
  }).catch(() => subjectOf(callOf(event)));
}
