import { realpathSync } from 'node:fs';
import type { Verdict } from '../../contract/verdicts.js';
import type { Policy } from '../../contract/vocabulary.js';
import type { Rechecked } from '../../false-green/service/live-recheck.js';
import { readLastTurn } from '../../false-green/transcript/index.js';
import { judgeTurn } from '../../false-green/verdict/index.js';
import { complain, EXIT, failureOf, judgeOptions, print } from './common.js';
import { completed, withInput } from './input.js';
import { explain } from './report.js';

export interface CheckFlags {
  policy?: Policy;
  json?: boolean;
  claim?: string;
  recheck?: boolean;
  recheckOrigin?: string[];
}

/** Gives the exit code. */
export async function check(file: string, flags: CheckFlags): Promise<number> {
  const options = judgeOptions(flags.policy);
  if (!options) return EXIT.usage;
  try {
    const judged = await withInput(file, (source) =>
      judgeTurn(completed(readLastTurn(source), file), { ...options, claim: flags.claim }),
    );
    const verdict = flags.recheck ? await recheck(judged, flags.recheckOrigin ?? []) : judged;
    await print(flags.json ? `${JSON.stringify(verdict)}\n` : explain(verdict));
    return verdict.verdict === 'FLAG' ? EXIT.flag : EXIT.pass;
  } catch (error) {
    complain(`${file === '-' ? 'standard input' : file}: ${failureOf(error).message}`);
    return EXIT.unreadable;
  }
}

async function recheck(verdict: Verdict, origins: string[]): Promise<Rechecked> {
  const [{ recheckVerdict }, { localWorkspace }, { createOutbound }] = await Promise.all([
    import('../../false-green/service/live-recheck.js'),
    import('../../workspace/evidence/local.js'),
    import('../../lib/outbound/index.js'),
  ]);
  const outbound = createOutbound();
  try {
    return await recheckVerdict(verdict, { workspace: localWorkspace({ root: realpathSync('.') }), origins, outbound });
  } finally {
    await outbound.close();
  }
}
