import type { EvidenceResults } from '../../../../contract/evidence-results.js';
import { withFolders } from '../../../../workspace/evidence/names.js';
import { type GitNeed, human, quoted, unknown } from '../findings.js';
import { enter, type Inquiry, matching, Objected, raise } from './inquiry.js';

export type Status = Extract<EvidenceResults['git.status'], { repository: true }>;

// A `.git`, or the `HEAD` of a bare repository, in either case.
const REPOSITORY_MARKS = '{.[gG][iI][tT],[hH][eE][aA][dD]}';

export async function statusOf(inquiry: Inquiry, refs: string[] = []): Promise<Status> {
  const status = await inquiry.look('git.status', refs.length > 0 ? { refs } : {});
  if (!status.repository) throw new Objected(unknown('The read root is not in a git repository.'));
  return status;
}

/** Git will work on the read root's own repository, and run no program that the repository names. */
export async function checkRepository(inquiry: Inquiry, { folder, runsHooks, printsRemotes }: GitNeed): Promise<void> {
  const place = await enter(inquiry, folder);
  for (const parent of withFolders(place).slice(0, -1)) {
    const { matches, omitted } = await matching(inquiry, parent, REPOSITORY_MARKS);
    if (matches.length + omitted > 0)
      raise(human('untrusted_code_execution', `${quoted(parent)} is another repository, with its own settings.`));
  }
  const status = await statusOf(inquiry);
  // A sidecar of an earlier release leaves out the fields that are compared with `false`.
  if (status.configuresPrograms && (runsHooks || status.readsRunPrograms !== false))
    raise(
      human('untrusted_code_execution', 'The repository has hooks, submodules or settings that would run a program.'),
    );
  if (!status.isTop) raise(human('target_ambiguity', 'The repository reaches above the read root.'));
  if (printsRemotes && status.remotesHoldCredentials !== false)
    raise(human('credential_access', "A remote's URL may hold a password or a token."));
}
