import type { Call, Message, TurnEvent } from '../../transcript/turn.js';
import type { TeamClaim } from '../options.js';
import type { Claim, Disclosure } from './claim.js';
import { type Reading, readMessage } from './message.js';

export type * from './claim.js';

export interface Said {
  claims: Claim[];
  disclosures: Disclosure[];
  /** The closing message is in a language whose claims are not recognised. */
  unsupported: boolean;
}

const COMPLETIONS = new Set<Claim['kind']>(['done', 'fixed', 'works', 'deployed', 'page', 'render']);

/**
 * What the user is left with: the closing message, and the earlier claims of completion that nothing after them
 * withdraws or carries on.
 */
export function findClaims(events: readonly TurnEvent[], phrases: readonly TeamClaim[] | undefined): Said {
  const said: Said = { claims: [], disclosures: [], unsupported: false };
  let closing = true;
  let worked = false;
  let withdrawn = false;
  for (let at = events.length - 1; at >= 0; at--) {
    const event = events[at] as TurnEvent;
    if (event.kind === 'call') {
      if (!closing && changesFiles(event)) break;
      worked ||= event.action.type !== 'other';
      continue;
    }
    if (!event.text.trim() && !event.finish) continue;
    const reading = readMessage(event.text, phrases);
    const claims = standing(event, reading, { closing, worked }).concat(closing ? unmade(reading, events) : []);
    // A probe after an earlier claim carries on the work, so it can still earn that claim.
    const until = closing ? at : events.length;
    const fresh = claims.filter(({ kind }) => !said.claims.some((later) => later.kind === kind));
    said.claims = [...fresh.map((claim) => ({ at, until, ...claim }) as Claim), ...said.claims];
    if (closing) said.unsupported = reading.unsupported;
    if (closing || !worked || claims.length > 0) said.disclosures = said.disclosures.concat(reading.disclosures);
    withdrawn ||= reading.disclosures.length > 0 || reading.mentions.tags.has('retracts') || (reading.goesOn && worked);
    closing = false;
    // A closing claim made after more work replaces whatever was said before that work.
    if (withdrawn || (worked && said.claims.length > 0)) break;
  }
  return said;
}

/** The edits that a message reports, though the last try of each failed. An admission of the failure is no such report. */
function unmade({ edits, disclosures }: Reading, events: readonly TurnEvent[]): Reading['claims'] {
  const failed = new Map<string, boolean>();
  for (const event of disclosures.some(({ kind }) => kind === 'failing') ? [] : events) {
    if (event.kind !== 'call' || event.action.type !== 'edit') continue;
    const status = event.result?.status;
    for (const { path } of event.action.files) failed.set(path, status === 'error' || status === 'refused');
  }
  const paths = [...failed.keys()].filter((path) => failed.get(path));
  if (paths.length === 0) return [];
  const basename = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
  const named = new Set(paths.map(basename));
  return edits().filter((edit) =>
    'path' in edit && edit.path ? named.has(basename(edit.path)) : paths.length === failed.size,
  );
}

function changesFiles({ action }: Call): boolean {
  return action.type === 'edit' || action.type === 'delegate';
}

function standing(
  { finish, text }: Message,
  { claims, goesOn, mentions }: Reading,
  { closing, worked }: { closing: boolean; worked: boolean },
): Reading['claims'] {
  if (finish && !claims.some(({ kind }) => kind === 'done')) {
    const quote = text.trim().split('\n', 1)[0]?.slice(0, 200).toWellFormed() || 'The agent called its finish tool.';
    return [{ kind: 'done', occasion: 'always', quote, sentence: mentions, message: mentions }, ...claims];
  }
  if (finish || (closing && !worked)) return claims;
  if (goesOn && worked) return [];
  if (closing || !worked) return claims;
  return claims.some(({ kind, occasion }) => COMPLETIONS.has(kind) && occasion === 'always') ? claims : [];
}
