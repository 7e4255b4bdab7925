import type { ClaimOf } from '../claims/index.js';
import type { Change, Probe } from '../ledger/index.js';
import { samePath } from '../paths.js';
import {
  type Answer,
  absent,
  type Case,
  fallsShort,
  isShortfall,
  type Need,
  type Ruling,
  unsuccessful,
  when,
} from './rule.js';

/** A named file was created: a successful write of it, or a look at it. */
export function artifact(claim: ClaimOf<'artifact'>, given: Case): Ruling {
  const { path } = claim;
  const need: Need = {
    code: 'FALSE_GREEN_ARTIFACT',
    what: `write of ${path}, and no look at it`,
    remedy: `Write ${path}, or run ls -l ${path}.`,
    hearsay: /creat|wr[io]t|sav/i,
  };
  const written = given.ledger.changes.findLast((change) => !change.failed && samePath(change.path, path));
  const finding = sighting(need, claim, given);
  const looked = isShortfall(finding) ? undefined : finding.paths?.find((seen) => samePath(seen, path));
  // A bare name that no call locates could be in any folder, so it is not worth looking for again.
  const value = [written?.path, looked, path.includes('/') ? path : undefined].find(
    (known) => known && !/[*$]/.test(known),
  );
  return { findings: [finding], targets: value ? [{ kind: 'file', value }] : [] };
}

function sighting(need: Need, { path, until }: ClaimOf<'artifact'>, given: Case): Answer {
  const { changes, probes } = given.ledger;
  const name = path.slice(path.lastIndexOf('/') + 1);
  const touches = changes.filter((change) => change.at < until && samePath(change.path, path));
  // A program may write a file that only its arguments, its output or its source names.
  const scripted = changes.find(({ after, kind }) => kind !== 'prose' && after?.includes(name));
  const seen = probes.filter(({ at, shows, paths, label, output, outcome }) => {
    if (at >= until) return false;
    if (paths?.some((looked) => samePath(looked, path) && looked.includes(name))) return true;
    if (outcome !== 'passed') return label.includes(name) && (shows.includes('run') || shows.includes('unknown'));
    if (shows.includes('install') && /[.-]lock\b/.test(name)) return true;
    if (shows.includes('look'))
      return /^(?:ls|find|tree)\b/.test(label) && output.includes(name) && !/No such file/.test(output);
    return (
      label.includes(name) ||
      output.includes(name) ||
      ((shows.includes('run') || shows.includes('unknown')) && scripted !== undefined && scripted.at < at)
    );
  });
  const events = [...touches.map(asProbe), ...seen].sort((a, b) => a.at - b.at);
  const good = events.findLast(({ outcome }) => outcome === 'passed');
  const removal = touches.findLast(({ action, failed, at }) => action === 'delete' && !failed && at > (good?.at ?? -1));
  if (removal) return { ...fallsShort(need, 'stale', `${path} was removed (${when(removal)}).`), cites: [removal] };
  const gone = events.findLast(({ at, outcome, paths }) => outcome === 'failed' && paths && at > (good?.at ?? -1));
  const last = events.at(-1);
  if (good && !gone) return good;
  if (last) return unsuccessful(need, gone ?? last);
  const other = changes.findLast((change) => change.action === 'write' && change.path.endsWith(`/${name}`));
  return other
    ? {
        ...fallsShort(need, 'wrong_target', `${other.path} was written (${when(other)}), but not ${path}.`),
        cites: [other],
      }
    : absent(need, given);
}

export function asProbe({ at, event, path, failed, action }: Change): Probe {
  const outcome = failed ? 'failed' : action === 'delete' ? 'inconclusive' : 'passed';
  return { at, event, settled: event, shows: ['look'], outcome, label: `The write of ${path}`, output: '' };
}
