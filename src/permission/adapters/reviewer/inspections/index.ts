import { posix } from 'node:path';
import type { Location, Need, Objection } from '../findings.js';
import { readObjection, secretObjection } from '../paths/objections.js';
import { checkChanges } from './changing.js';
import { checkShown } from './history.js';
import { absolute, checkEach, enter, type Inquiry, learn, Objected, raise } from './inquiry.js';
import { checkList, checkMention, checkRead } from './reading.js';
import { checkRepository } from './repository.js';
import { checkSearches } from './searching.js';
import { checkStaging } from './staging.js';
import { checkTrust } from './trust.js';

/** Holds a request's needs against the evidence. Gives an objection that calls for a human before any other. */
export async function objectionTo(inquiry: Inquiry, needs: Need[]): Promise<Objection | undefined> {
  const steps = [
    () => checkNames(inquiry, needs),
    () =>
      learn(
        inquiry,
        needs.flatMap(placesOf).filter(({ isGlob }) => !isGlob),
      ),
    ...needs.map((need) => () => checkAlone(inquiry, need)),
    () =>
      checkSearches(
        inquiry,
        needs.filter((need) => need.type === 'search'),
      ),
    () =>
      checkChanges(
        inquiry,
        needs.filter((need) => need.type === 'change' || need.type === 'move'),
      ),
    () =>
      checkStaging(
        inquiry,
        needs.filter((need) => need.type === 'git'),
      ),
  ];
  try {
    await checkEach(steps, (step) => step());
    return undefined;
  } catch (error) {
    if (error instanceof Objected) return error.objection;
    throw error;
  }
}

function placesOf(need: Need): Location[] {
  if (need.type === 'move') return [need.at, need.to];
  if ('at' in need) return [need.at];
  return [{ folder: need.folder, path: '.' }, ...(need.type === 'git' ? (need.stages ?? []) : [])];
}

/** The name that was asked for counts as well as the one that it resolves to. */
function checkNames(inquiry: Inquiry, needs: Need[]): void {
  for (const need of needs) {
    const objection = need.type === 'read' || need.type === 'search' ? readObjection : secretObjection;
    for (const at of placesOf(need)) raise(objection(posix.relative(inquiry.root, absolute(inquiry, at))));
  }
}

async function checkAlone(inquiry: Inquiry, need: Need): Promise<void> {
  if (need.type === 'enter') await enter(inquiry, need.folder);
  else if (need.type === 'list') await checkList(inquiry, need.at, need.mustExist);
  else if (need.type === 'read') await checkRead(inquiry, need.at);
  else if (need.type === 'mention') await checkMention(inquiry, need.at);
  else if (need.type === 'trust') await checkTrust(inquiry, need);
  else if (need.type === 'git') {
    await checkRepository(inquiry, need);
    if (need.shows) await checkShown(inquiry, need.folder, need.shows);
  }
}
