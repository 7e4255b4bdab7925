import { type Caller, maySee, requireAllowed } from '../../access/callers.js';
import { timeOf } from '../../contract/common.js';
import { notFound, Problem } from '../../contract/errors.js';
import type { Report } from '../../contract/reports.js';
import type { Filing } from '../../false-green/service/record.js';
import { maskSecrets } from '../../lib/mask.js';
import type { Service } from '../../service.js';
import { findSession } from '../../store/sessions.js';

/** Checks that a caller may store a verdict as it asks to. What it leaves out comes from the session, if that is ours. */
export async function filingOf({ store }: Service, caller: Caller, report: Report): Promise<Filing> {
  if (caller.role !== 'admin' && caller.role !== 'agent') {
    throw new Problem(
      'forbidden',
      `A token with the role ${caller.role} stores nothing. Add store=false to get a verdict.`,
    );
  }
  const { profiles } = caller.bounds;
  if (report.profile !== undefined) requireAllowed('profile', report.profile, profiles);
  const session = report.session?.startsWith('session_') ? await findSession(store.read, report.session) : undefined;
  if (session && !maySee(caller, session)) throw notFound('session');
  const onlyProfile = profiles?.length === 1 ? profiles[0] : undefined;
  return {
    session: report.session ?? null,
    postedBy: caller.name,
    profile: session?.profile ?? report.profile ?? onlyProfile ?? null,
    project: report.project === undefined ? (session?.project ?? null) : maskSecrets(report.project),
    host: report.host ?? session?.host ?? null,
    labels: report.labels ?? session?.labels ?? {},
    reportKey: report.key === undefined ? null : `${caller.id} ${report.key}`,
    at: timeOf(report.at),
  };
}
