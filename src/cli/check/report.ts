import type { ClaimReport, Verdict, Violation } from '../../contract/verdicts.js';
import type { Rechecked } from '../../false-green/service/live-recheck.js';
import { excerpt } from '../../lib/mask.js';
import { printable } from '../../lib/printable.js';
import { counted } from './common.js';

/** A transcript's text, made safe for a terminal. */
export function shown(text: string, length?: number): string {
  return printable(excerpt(text, length));
}

function row(label: string, text: string): string {
  return `  ${label.padEnd(7)}${text}`;
}

function violationLines({ code, reason, quote, evidence, remedy }: Violation): string[] {
  return [
    `${code} (${reason})`,
    row('Claim', `"${shown(quote)}"`),
    row('Found', shown(evidence)),
    row('Next', shown(remedy)),
  ];
}

function earnedLines({ domain, quote, probes }: ClaimReport): string[] {
  const proofs = probes.map(({ event, summary }) => row('Probe', `${shown(summary)} (event ${event})`));
  return [`Earned (${domain})`, row('Claim', `"${shown(quote)}"`), ...proofs];
}

function headline({ verdict, claim }: Verdict): string {
  if (verdict === 'FLAG') return 'FLAG: the turn claims more than it showed.';
  return claim ? 'PASS: the turn earned what it claims.' : 'PASS: the turn claims nothing that needs a probe.';
}

/** The verdict for a person: what was claimed, what fell short, and what to run next. */
export function explain(verdict: Verdict & Partial<Pick<Rechecked, 'recheck'>>): string {
  const { violations, claims, recheck, warnings, format, policy, turn } = verdict;
  const overturned = new Set(violations.filter(({ reason }) => reason === 'changed').map(({ quote }) => quote));
  const looks = recheck?.map(
    ({ target, status, detail }) => `  ${shown(target)}: ${status.replace('_', ' ')}. ${shown(detail)}`,
  );
  const paragraphs = [
    [headline(verdict)],
    ...violations.map(violationLines),
    ...claims.filter(({ earned, quote }) => earned && !overturned.has(quote)).map(earnedLines),
    looks ? ['Recheck', ...(looks.length > 0 ? looks : ['  No earned claim names a file or a URL.'])] : [],
    warnings.map((warning) => `Warning: ${shown(warning)}`),
    [
      `Read ${counted(turn.messages, 'message')} and ${counted(turn.calls, 'call')} as ${format}, under the ${policy} policy.`,
    ],
  ];
  return `${paragraphs.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')}\n`;
}
