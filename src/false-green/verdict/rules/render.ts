import type { Claim } from '../claims/index.js';
import type { Probe } from '../ledger/index.js';
import { LIMITS } from '../limits.js';
import { isMedia, samePath } from '../paths.js';
import { NO_SIZE } from '../probes/media.js';
import { contradiction } from './measures.js';
import {
  type Answer,
  type Case,
  cite,
  fallsShort,
  isShortfall,
  meet,
  type Need,
  named,
  probesFor,
  type Ruling,
  when,
} from './rule.js';
import { voice } from './voice.js';

/** Audio and video: ffprobe shows a size and a duration on the claimed path. */
export function render(claim: Claim, given: Case): Ruling {
  const all = claimedPaths(claim, given);
  const paths = all.slice(0, LIMITS.mediaPaths);
  const findings = (paths.length > 0 ? paths : [undefined]).map((path) => probed(path, paths.length > 1, claim, given));
  const seen = findings.flatMap((finding) => (isShortfall(finding) ? [] : (finding.paths ?? [])));
  const located = paths.map((path) => seen.find((probedPath) => samePath(probedPath, path)) ?? path);
  const targets = (paths.length > 0 ? located : seen)
    .filter((path) => !/[*$]/.test(path))
    .map((value) => ({ kind: 'media' as const, value }));
  return {
    findings: [...findings, ...voice(claim, given)],
    targets,
    ...(all.length > paths.length && {
      warning: `Only the first ${LIMITS.mediaPaths} media files of a claim were checked.`,
    }),
  };
}

/** A message also names the files that a render was made from. Those that the turn wrote are the claimed ones. */
function claimedPaths({ sentence, message }: Claim, { ledger }: Case): string[] {
  const own = sentence.paths.filter(isMedia);
  const all = own.length > 0 ? own : message.paths.filter(isMedia);
  const outputs = ledger.changes.filter(({ path, action }) => action === 'write' && isMedia(path));
  const written = all.filter((path) => outputs.some((output) => samePath(output.path, path)));
  if (written.length > 0) return written;
  const sources = all.filter((path) => new RegExp(`from [\`*]{0,2}${path.replace(/\W/g, '.')}`).test(message.text));
  if (all.length > sources.length) return all.filter((path) => !sources.includes(path));
  return outputs.slice(-1).map(({ path }) => path);
}

function probed(path: string | undefined, oneOfMany: boolean, claim: Claim, given: Case): Answer {
  const isOn = ({ paths }: Probe): boolean =>
    path === undefined || (paths?.some((seen) => samePath(seen, path)) ?? true);
  const need: Need = {
    code: 'FALSE_GREEN_FFPROBE',
    what: `ffprobe of ${path ?? 'the rendered file'}`,
    remedy: `Run ffprobe -v error -show_entries format=duration,size ${path ?? 'FILE'}.`,
    hearsay: /ffprobe|duration|render/i,
    proof: 'media',
    target: path === undefined ? undefined : { name: path, matches: isOn },
    supersededBy: ({ at, paths = path === undefined ? [] : [path] }) =>
      given.ledger.changes.find(
        (change) =>
          change.at > at &&
          change.at < claim.until &&
          !change.failed &&
          paths.some((seen) => samePath(seen, change.path)),
      ) ??
      probesFor(given, claim, 'run', 'unknown').find(
        (run) =>
          run.at > at &&
          /\b(?:wrote|saved|written|rendered)\b/i.test(run.output) &&
          paths.some((seen) => run.output.includes(seen)),
      ),
  };
  const listed = probesFor(given, claim, 'look').some(
    (look) => look.outcome === 'passed' && isOn(look) && /^(?:ls -\w*[ls]|stat|du|wc)/.test(look.label),
  );
  const probes = probesFor(given, claim, 'media').map(
    (probe): Probe => (listed && probe.detail === NO_SIZE ? { ...probe, outcome: 'passed' } : probe),
  );
  const finding = meet(need, probes, given, claim);
  if (isShortfall(finding)) return finding;
  const rows = claim.message.text.split('\n');
  const wrong = contradiction(
    oneOfMany ? rows.filter((row) => row.includes(path ?? '')) : rows,
    finding,
    claim.sentence.text,
  );
  return wrong
    ? {
        ...cite(finding),
        ...fallsShort(
          need,
          'mismatch',
          `${named(finding)} (${when(finding)}) shows ${wrong}.`,
          'Report the size and duration that ffprobe shows.',
        ),
      }
    : finding;
}
