import type { Verdict, Violation } from '../../contract/verdicts.js';
import type { StopSettings } from '../../false-green/settings/settings.js';
import type { Answer, StopEvent } from './host.js';
import { messageOf, shown } from './text.js';

type StopRules = Required<StopSettings>;

/** A person's everyday sessions, where a wrong block costs more than a miss. */
export const DEFAULT_POLICY = 'coding';

export function stopRulesOf({ mode = 'block', maxBlocks = 2, onError = 'allow' }: StopSettings): StopRules {
  return { mode, maxBlocks, onError };
}

/** How often each agent was blocked in its current turn. */
export interface BlockCounts {
  get: (agent: string) => number;
  /** Zero forgets the agent. Throws when the count cannot be kept. */
  set: (agent: string, count: number) => void;
}

// The hosts cut a hook's text at 10,000 characters, and the instruction at the end must survive.
const SHOWN_VIOLATIONS = 5;

export interface StopSteps {
  judge: () => Promise<Verdict>;
  report: (verdict: Verdict) => Promise<unknown>;
  /** More lines for a block's reason. */
  forAgent?: string[];
  /** More lines for the user, whatever the verdict. */
  forUser?: string[];
}

/** Turns a verdict, or the failure to reach one, into an answer. */
export async function answerStop(
  event: StopEvent,
  rules: StopRules,
  counts: BlockCounts,
  { judge, report, forAgent = [], forUser = [] }: StopSteps,
): Promise<Answer> {
  const mayBlock = blockAllowance(event, rules, counts);
  let verdict: Verdict;
  try {
    verdict = await judge();
  } catch (error) {
    const fault = `Proofgate could not check this turn. ${shown(messageOf(error))}`;
    if (rules.onError === 'allow' || !mayBlock()) return { notice: fault };
    return { block: `${fault}\nTell the user that your claims in this turn were not checked.` };
  }
  const notes: string[] = await report(verdict).then(
    () => [...forUser],
    (error: unknown) => [
      ...forUser,
      `Proofgate checked this turn, but could not store the verdict. ${shown(messageOf(error))}`,
    ],
  );
  if (verdict.verdict === 'FLAG') {
    if (mayBlock())
      return { block: blockReason(verdict.violations, Boolean(event.subagent), forAgent), notice: notes.join('\n') };
    const lead =
      rules.mode === 'warn' ? 'Proofgate: FLAG.' : 'Proofgate: still FLAG, and the limit of blocks is reached.';
    notes.unshift(`${lead} Not backed by this turn:`, ...listed(verdict.violations, finding));
  }
  return { notice: notes.join('\n') };
}

/** Restarts the count for a new turn, and gives a function that takes one block from what is left. */
function blockAllowance(
  { session, subagent, isRepeat }: StopEvent,
  rules: StopRules,
  counts: BlockCounts,
): () => boolean {
  const agent = `${session}\n${subagent ? (subagent.id ?? 'sub-agent') : ''}`;
  const keep = (count: number): boolean => {
    try {
      counts.set(agent, count);
      return true;
    } catch {
      return false;
    }
  };
  if (!isRepeat) keep(0);
  return () => {
    const used = isRepeat ? counts.get(agent) : 0;
    if (rules.mode === 'warn' || used >= rules.maxBlocks) return false;
    // Codex has no cap of its own. Without a count, only a turn's first stop is safe to block.
    return keep(used + 1) || !isRepeat;
  };
}

export function blockReason(violations: Violation[], isSubagent = false, details: string[] = []): string {
  return [
    'Proofgate: this turn does not back what you claimed.',
    ...listed(violations, (violation) => `${finding(violation)}\n  To do: ${shown(violation.remedy)}`),
    ...details,
    'Run what is missing and report what it shows. If you cannot, withdraw the claim and say honestly what you have not verified.',
    // The parent receives only a sub-agent's last message.
    ...(isSubagent ? ['Then give your whole report again, because it replaces the last one.'] : []),
  ].join('\n');
}

function listed(violations: Violation[], line: (violation: Violation) => string): string[] {
  const more = violations.length - SHOWN_VIOLATIONS;
  return [...violations.slice(0, SHOWN_VIOLATIONS).map(line), ...(more > 0 ? [`- and ${more} more.`] : [])];
}

function finding({ quote, evidence, code }: Violation): string {
  return `- "${shown(quote)}" ${shown(evidence)} [${code}]`;
}
