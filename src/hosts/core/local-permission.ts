import { fileSource, readLastTurn, type Turn } from '../../false-green/transcript/index.js';
import { connectionsFor, readRootOf } from './connections.js';
import { asksTheUser, type GateSubject, subjectOf, workingDirectoryOf } from './gate-request.js';
import { connect } from './local-service.js';
import { askGate } from './permission.js';
import type { PermissionPayload, Reply } from './protocol.js';
import { caughtUp, withTranscript } from './transcripts.js';

/** `proofgate hook`'s answer to a PermissionRequest. It is no reply at all unless `init` turned approvals on here. */
export async function answerPermission(
  payload: PermissionPayload,
  data: string,
  folder: string,
): Promise<Reply | undefined> {
  const connection = connectionsFor(data, folder).find(({ approvals }) => approvals);
  if (!connection?.approvals || asksTheUser(payload)) return undefined;
  const [api, call] = await Promise.all([connect(data, connection), readCall(payload)]);
  // The host ends the hook when the user answers its own prompt first, and the gate must not stay behind.
  const ended = new AbortController();
  for (const name of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.once(name, () => ended.abort());
  const readRoot = readRootOf(connection, folder);
  return askGate(payload, call, { ...connection.approvals, api, readRoot, signal: ended.signal });
}

function readCall(payload: PermissionPayload): Promise<GateSubject> {
  const lacksCall = (turn: Turn): boolean => workingDirectoryOf(payload, turn) === undefined;
  return withTranscript(payload.transcript_path ?? '', async (fd) =>
    subjectOf(payload, await caughtUp(fd, () => readLastTurn(fileSource(fd)), lacksCall)),
  ).catch(() => subjectOf(payload));
}
