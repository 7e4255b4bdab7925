import { realpathSync } from 'node:fs';
import type { Verdict } from '../../contract/verdicts.js';
import type { Policy } from '../../contract/vocabulary.js';
import type { Rechecked } from '../../false-green/service/live-recheck.js';
import { readProjectSettings, SettingsError } from '../../false-green/settings/settings.js';
import { readLastTurn } from '../../false-green/transcript/index.js';
import { judgeTurn } from '../../false-green/verdict/index.js';
import type { TurnOptions } from '../../false-green/verdict/options.js';
import { complain, EXIT, exitCodeOf, type Failure, failureOf, judgeOptions, print } from './common.js';
import { explain } from './explain.js';
import { type FormatFlags, formatOf, reportIn } from './formats/report.js';
import { completed, withInput } from './input.js';

export interface CheckFlags extends FormatFlags {
  last?: boolean;
  data?: string;
  turn?: TurnOptions['turn'];
  policy?: Policy;
  claim?: string;
  recheck?: boolean;
  recheckOrigin?: string[];
}

/** Gives the exit code. */
export async function check(file: string | undefined, flags: CheckFlags): Promise<number> {
  if ((file === undefined) === Boolean(flags.last)) return exitCodeOf(() => judgeAndPrint(file, flags));
  complain('Give either a transcript or --last. Add --help for usage.');
  return EXIT.usage;
}

async function judgeAndPrint(file: string | undefined, flags: CheckFlags): Promise<number> {
  const name = file === '-' ? 'standard input' : (file ?? 'the latest turn');
  const outcome = await judge(file, flags).catch((error: unknown): Failure => {
    if (error instanceof SettingsError) throw error;
    return failureOf(error);
  });
  const isJudged = 'verdict' in outcome;
  if (!isJudged) complain(`${name}: ${outcome.message}`);
  const format = formatOf(flags);
  if (format === 'github' || format === 'junit') {
    const report = await reportIn(format);
    await print((isJudged ? report.turn({ file: name }, outcome) : report.failure(name, outcome)) + report.end());
  } else if (isJudged) await print(format === 'json' ? `${JSON.stringify(outcome)}\n` : explain(outcome));
  if (!isJudged) return EXIT.unreadable;
  return outcome.verdict === 'FLAG' ? EXIT.flag : EXIT.pass;
}

async function judge(file: string | undefined, flags: CheckFlags): Promise<Verdict> {
  const judged = await (file === undefined ? (await import('./last.js')).judgeLatest(flags) : judgeFile(file, flags));
  return flags.recheck ? recheck(judged, flags.recheckOrigin ?? []) : judged;
}

function judgeFile(file: string, { policy, claim, turn }: CheckFlags): Promise<Verdict> {
  const options = { ...judgeOptions(policy, readProjectSettings(process.cwd())), claim, turn };
  return withInput(file, (source) => judgeTurn(completed(readLastTurn(source), file), options));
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
