import { fileSource, readLastTurn, type Turn } from '../../false-green/transcript/index.js';
import { type Approving, connectionsFor, isApproving, sessionOf } from './connections.js';
import { type GateSubject, subjectOf } from './gate-request.js';
import type { Answer, CallEvent, Hooked, Host } from './host.js';
import { connect } from './local-service.js';
import { askGate } from './permission.js';
import { projectOf } from './project.js';
import { caughtUp, withTranscript } from './transcripts.js';

/** `proofgate hook`'s answer to a PermissionRequest. It decides nothing unless `init` turned approvals on here. */
export async function answerPermission(event: CallEvent, hooked: Hooked): Promise<Answer> {
  const connection = connectionsFor(hooked.data, hooked.folder).find(isApproving);
  return connection ? askHere(event, connection, hooked, connection.approvals.waitSeconds) : {};
}

export async function askHere(
  event: CallEvent,
  connection: Approving,
  hooked: Hooked,
  waitSeconds: number,
): Promise<Answer> {
  const { host, data, folder } = hooked;
  // The host ends the hook when it no longer wants the call, and the gate must not stay behind.
  const ended = new AbortController();
  for (const name of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.once(name, () => ended.abort());
  // Relayed evidence runs git, and the host's PATH is a project's to set.
  process.env.PATH = connection.path;
  const [api, call, prompt] = await Promise.all([
    connect(data, connection),
    readCall(host, event),
    event.kind === 'permission' ? host.ownPrompt?.() : undefined,
  ]);
  return askGate(call, {
    api,
    waitSeconds,
    signal: ended.signal,
    session: {
      ...sessionOf(connection, folder),
      host: host.name,
      id: event.session,
      project: projectOf(connection, folder),
    },
    excluded: [data],
    hostAnswer: prompt && (() => prompt.answerTo(event, performance.timeOrigin)),
  });
}

function readCall({ callOf }: Host, event: CallEvent): Promise<GateSubject> {
  const lacksCall = (turn: Turn): boolean => callOf(event, turn).folder === undefined;
  return withTranscript(event.transcript ?? '', async (fd) => {
    const turn = await caughtUp(fd, () => readLastTurn(fileSource(fd)), lacksCall);
    return subjectOf(callOf(event, turn), turn);
  }).catch(() => subjectOf(callOf(event)));
}
