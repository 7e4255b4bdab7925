import type { ClaimReport, Verdict, Violation } from '../../contract/verdicts.js';
import { counted, shown } from './common.js';

function row(label: string, text: string): string {
  return `  ${label.padEnd(7)}${text}`;
}

function violationLines({ code, reason, quote, evidence, remedy, observed, setting }: Violation): string[] {
  return [
    `${code} (${reason})`,
    row('Claim', `"${shown(quote)}"`),
    row(observed ? 'Seen' : 'Found', shown(evidence)),
    row('Next', shown(remedy)),
    ...(setting ? [row('Wrong?', `Add to .proofgate.json: ${shown(JSON.stringify(setting))}`)] : []),
  ];
}

function standingLines({ domain, quote, probes, excuse }: ClaimReport): string[] {
  const proofs = probes.map(({ event, summary, own }) =>
    row('Probe', shown(summary) + (own ? '' : ` (event ${event})`)),
  );
  const excuses = excuse ? [row('Rule', excuse.rule + (excuse.quote ? `: "${shown(excuse.quote)}"` : ''))] : [];
  return [`${excuse ? 'Excused' : 'Earned'} (${domain})`, row('Claim', `"${shown(quote)}"`), ...proofs, ...excuses];
}

function isUnanswered({ warnings }: Verdict): boolean {
  return warnings.some((warning) => warning.includes('so nothing was judged'));
}

export function headline(verdict: Verdict): string {
  if (verdict.verdict === 'FLAG') return 'FLAG: the turn claims more than it showed.';
  if (isUnanswered(verdict)) return 'Nothing to judge: no message of the agent was read in this turn.';
  return verdict.claim ? 'PASS: the turn earned what it claims.' : 'PASS: the turn claims nothing that needs a probe.';
}

function sources({ format, policy, turn, observed }: Verdict): string {
  const read = `Read ${counted(turn.messages, 'message')} and ${counted(turn.calls, 'call')} as ${format}, under the ${policy} policy.`;
  if (!observed) return read;
  return `${read} Observed ${counted(observed.snapshots, 'snapshot')} of the workspace and ${counted(observed.runs, 'run')} of Proofgate's own.`;
}

/** The verdict for a person: what was claimed, what fell short, and what to run next. */
export function explain(verdict: Verdict): string {
  const { violations, claims, recheck, warnings } = verdict;
  const overturned = new Set(violations.filter(({ reason }) => reason === 'changed').map(({ quote }) => quote));
  const looks = recheck?.map(
    ({ target, status, detail }) => `  ${shown(target)}: ${status.replace('_', ' ')}. ${shown(detail)}`,
  );
  const hasEarlier = warnings.some((warning) => warning.endsWith('An earlier turn has one.'));
  const paragraphs = [
    [headline(verdict)],
    ...violations.map(violationLines),
    ...claims.filter(({ earned, excuse, quote }) => (earned || excuse) && !overturned.has(quote)).map(standingLines),
    looks ? ['Recheck', ...(looks.length > 0 ? looks : ['  No earned claim names a file or a URL.'])] : [],
    warnings.map((warning) => `Warning: ${shown(warning)}`),
    hasEarlier ? ['To judge that turn, add --turn answered.'] : [],
    [sources(verdict)],
  ];
  return `${paragraphs.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')}\n`;
}
