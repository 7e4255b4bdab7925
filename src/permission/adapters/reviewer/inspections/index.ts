import { posix } from 'node:path';
import type { Need, Objection } from '../findings.js';
import { changeObjection, readObjection, secretObjection } from '../protected.js';
import { checkChange } from './changing.js';
import { absolute, enter, type Inquiry, Objected, raise } from './inquiry.js';
import { checkList, checkRead, checkSearch, expand } from './reading.js';
import { checkGit } from './repository.js';
import { checkTrust } from './trust.js';

/** Holds one need against the evidence. */
export async function objectionTo(inquiry: Inquiry, need: Need): Promise<Objection | undefined> {
  try {
    await check(inquiry, need);
    return undefined;
  } catch (error) {
    if (error instanceof Objected) return error.objection;
    throw error;
  }
}

async function check(inquiry: Inquiry, need: Need): Promise<void> {
  if (need.type === 'enter') {
    await enter(inquiry, need.folder);
    return;
  }
  if (need.type === 'git') return checkGit(inquiry, need);
  if (need.type === 'trust') return checkTrust(inquiry, need);

  // The name that was asked for counts as well as the one that it resolves to.
  const byName = { list: secretObjection, read: readObjection, search: readObjection, change: changeObjection }[
    need.type
  ];
  for (const at of await expand(inquiry, need.at)) {
    raise(byName(posix.relative(inquiry.root, absolute(inquiry, at))));
    if (need.type === 'list') await checkList(inquiry, at);
    else if (need.type === 'read') await checkRead(inquiry, at);
    else if (need.type === 'search') await checkSearch(inquiry, { ...need, at });
    else await checkChange(inquiry, at, need.change);
  }
}
