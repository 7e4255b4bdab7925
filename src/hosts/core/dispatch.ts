// Each kind of event loads only its own code, since a hook runs around every shell call.
import { connectionsFor, isEnforcing, isInProject, readConnections } from './connections.js';
import type { Answer, CallEvent, HookEvent, Hooked } from './host.js';
import { nearestFirst } from './places.js';

export async function answerEvent(event: HookEvent, hooked: Hooked): Promise<Answer> {
  const { data, folder } = hooked;
  const watch = { data, folder, session: event.session };
  switch (event.kind) {
    case 'turn-start': {
      const notice = await (await import('../observe/turn-start.js')).noteTurnStart(watch, event.transcript);
      if (connectionsFor(data, folder).length > 0) await (await import('./upkeep.js')).beforeTurn(hooked);
      return { notice };
    }
    case 'before-call':
    case 'after-call': {
      let answer = event.kind === 'before-call' ? await enforced(event, hooked) : {};
      if (event.isGated && !answer.decision)
        answer = await (await import('./local-permission.js')).answerPermission(event, hooked);
      if (answer.decision?.behavior !== 'deny') await (await import('../observe/calls.js')).noteCall(watch, event);
      return answer;
    }
    case 'permission':
      return (await import('./local-permission.js')).answerPermission(event, hooked);
    case 'stop':
      return (await import('./local-stop.js')).answerLocalStop(event, hooked);
    default:
      await (await import('./upkeep.js')).afterSession(event.session, hooked);
      return {};
  }
}

/** A project's own installation does not lift the rules of the user's. */
async function enforced(event: CallEvent, hooked: Hooked): Promise<Answer> {
  const { data, folder } = hooked;
  let answer: Answer = {};
  for (const connection of nearestFirst(readConnections(data), folder).filter(isEnforcing)) {
    const own = await (await import('./enforce.js')).enforce(event, connection, hooked);
    if (own.decision) answer = own;
    if (own.decision?.behavior === 'deny') return own;
  }
  // A session in the home folder holds the data folder. The rules still refuse there, but nothing is approved.
  return isInProject(data, folder) ? {} : answer;
}
