import type { PathFacts } from '../../../../contract/evidence-results.js';
import { isWithin } from '../../../../workspace/evidence/names.js';
import { type GitNeed, human, quoted, unknown } from '../findings.js';
import { checkOrdinary } from './changing.js';
import { directFactsOf, factsOf, type Inquiry, learn, Objected, raise, underRoot } from './inquiry.js';
import { privacyObjection } from './reading.js';
import { statusOf } from './repository.js';

/**
 * `git add` and `git commit`. Nothing private may be staged, where it would stop counting as private. Only ordinary
 * files may be committed, because trusted commands are trusted as HEAD defines them.
 */
export async function checkStaging(inquiry: Inquiry, needs: GitNeed[]): Promise<void> {
  const commits = needs.some((need) => need.commits);
  const named: PathFacts[] = [];
  for (const at of needs.flatMap(({ stages = [] }) => stages)) named.push(await directFactsOf(inquiry, at));
  if (needs.some(({ stagesAll }) => stagesAll)) named.push(await factsOf(inquiry, underRoot(inquiry, '.')));
  if (named.length === 0 && !commits) return;

  const { entries, omitted } = await statusOf(inquiry);
  if (omitted > 0 && (commits || named.some(({ type }) => type !== 'file')))
    raise(human('credential_access', 'A file that may hold a secret is among the changes.'));
  const affected = entries.filter(
    ({ path, status }) => named.some((one) => isWithin(one.path, path)) || (commits && !/^[ ?]/.test(status)),
  );
  const conflict = affected.find(({ status }) => /U|AA|DD/.test(status));
  if (conflict) raise(unknown(`${quoted(conflict.path)} has a conflict, which this would mark as resolved.`));
  const places = affected.map(({ path }) => underRoot(inquiry, path));
  await learn(inquiry, places);
  const files: PathFacts[] = [];
  for (const place of places) files.push(await (commits ? directFactsOf : factsOf)(inquiry, place));
  for (const file of [...named, ...files]) raise(privacyObjection(file));
  const nested = files.find(({ type }) => type === 'directory');
  if (nested) raise(unknown(`${quoted(nested.path)} is another repository.`));
  if (!commits) return;
  await checkOrdinary(inquiry, files).catch((error: unknown) => {
    if (!(error instanceof Objected)) throw error;
    raise({ ...error.objection, reason: `It commits a file that is not ordinary. ${error.objection.reason}` });
  });
}
