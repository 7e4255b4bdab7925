import type { ProfileRules } from '../../contract/registrations.js';
import { restrictionOn } from '../../permission/gates/restrictions/index.js';
import { inBackground } from './background.js';
import { type Approving, heldSeconds, readRootOf } from './connections.js';
import { requestOf } from './gate-request.js';
import type { Answer, CallEvent, Hooked } from './host.js';
import { fetchRules, isDueForRefresh, knownRules } from './rules.js';
import { messageOf, shown } from './text.js';

const RULES_MS = 2000;

const refusal = (message: string): Answer => ({ decision: { behavior: 'deny', message } });

/** Applies the profile's `deny` and `hold` to a call that the host is about to run. Rules that cannot be applied refuse it. */
export function enforce(event: CallEvent, connection: Approving, hooked: Hooked): Promise<Answer> {
  return applyRules(event, connection, hooked).catch((error: unknown) =>
    refusal(`Proofgate could not apply its rules, so this call is refused. ${shown(messageOf(error))}`),
  );
}

async function applyRules(event: CallEvent, connection: Approving, hooked: Hooked): Promise<Answer> {
  const { host, data, folder } = hooked;
  const request = requestOf(host.callOf(event));
  const restrictionIn = (rules: ProfileRules): ReturnType<typeof restrictionOn> =>
    restrictionOn(rules, request, readRootOf(connection, folder) ?? folder);
  const known = knownRules(data, connection) ?? (await fetchRules(data, connection, RULES_MS));
  if (!restrictionIn(known)) {
    if (isDueForRefresh(data, connection)) await inBackground(data);
    return {};
  }
  // The rule may have been lifted since.
  const current = await fetchRules(data, connection, RULES_MS).catch(() => undefined);
  const restriction = restrictionIn(current ?? known);
  if (!restriction) return {};
  const isHeld = restriction.effect === 'hold';
  const { askHere } = await import('./local-permission.js');
  // A denied call opens a gate too, which puts it on record.
  const asking = current && askHere(event, connection, hooked, isHeld ? heldSeconds(connection.approvals) : 0);
  const answer = await asking?.catch(() => undefined);
  if (!isHeld) return refusal(`A rule in Proofgate denies this: ${shown(restriction.reason)}`);
  if (answer?.decision) return answer;
  const why = answer
    ? (answer.notice ?? 'No operator approved it.')
    : 'The service cannot be reached to ask an operator.';
  return refusal(`A rule in Proofgate holds this for an operator: ${shown(restriction.reason)}\n${why}`);
}
