import { excerpt } from '../../lib/mask.js';
import { printable } from '../../lib/printable.js';
import { counted } from '../check/common.js';
import { CALL_KINDS, type PastCall } from './calls.js';
import type { ReplayedAnswer } from './judge.js';

export type ReplayedCall = ReplayedAnswer & { file: string; kind: PastCall['kind']; summary: string };

export interface ReplaySummary {
  files: number;
  workspaces: string[];
  shares: Record<PastCall['kind'] | 'all', { calls: number; approved: number; needsHuman: number; abstained: number }>;
  reasons: { reason: string; calls: number; example: string }[];
  /** `saves` counts the calls that this entry would get approved, given those before it. */
  trust: { entry: string; saves: number }[];
}

const SHOWN_REASONS = 10;
const SHOWN_ENTRIES = 8;

export function summarise(calls: ReplayedCall[], workspaces: string[]): ReplaySummary {
  const shareOf = (some: ReplayedCall[]): ReplaySummary['shares']['all'] => {
    const count = (wanted: string): number => some.filter(({ answer }) => answer === wanted).length;
    return {
      calls: some.length,
      approved: count('allow'),
      needsHuman: count('needs_human'),
      abstained: count('abstain'),
    };
  };
  const byKind = CALL_KINDS.map((kind) => [kind, shareOf(calls.filter((call) => call.kind === kind))]);
  return {
    files: new Set(calls.map(({ file }) => file)).size,
    workspaces,
    shares: { ...Object.fromEntries(byKind), all: shareOf(calls) } as ReplaySummary['shares'],
    reasons: commonestReasons(calls),
    trust: bestEntries(calls.flatMap(({ wouldTrust }) => (wouldTrust ? [wouldTrust] : []))),
  };
}

function commonestReasons(calls: ReplayedCall[]): ReplaySummary['reasons'] {
  const groups = new Map<string, ReplaySummary['reasons'][number]>();
  for (const call of calls.filter(({ answer }) => answer !== 'allow')) {
    // The program that it does not know is the reason. A path is only a case of one.
    const reason = call.reason.startsWith('It does not know')
      ? call.reason
      : call.reason.replace(/"(?:[^"\\]|\\.)*"/g, '…');
    const group = groups.get(reason) ?? { reason, calls: 0, example: call.summary };
    groups.set(reason, { ...group, calls: group.calls + 1 });
  }
  return [...groups.values()].sort((a, b) => b.calls - a.calls).slice(0, SHOWN_REASONS);
}

/** Takes the entry that saves most, again and again. A line that needs several entries counts a part for each. */
function bestEntries(lines: string[][]): ReplaySummary['trust'] {
  const best: ReplaySummary['trust'] = [];
  for (let left = lines; left.length > 0 && best.length < SHOWN_ENTRIES; ) {
    const worth = new Map<string, number>();
    for (const entries of left)
      for (const entry of entries) worth.set(entry, (worth.get(entry) ?? 0) + 1 / entries.length);
    const [entry] = [...worth].reduce((a, b) => (b[1] > a[1] ? b : a));
    const rest = left
      .map((entries) => entries.filter((other) => other !== entry))
      .filter((entries) => entries.length > 0);
    best.push({ entry, saves: left.length - rest.length });
    left = rest;
  }
  return best;
}

const oneLine = (text: string, length: number): string => printable(excerpt(text.replace(/\s+/g, ' '), length));
const forShell = (text: string): string => (/["$`\\!]/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`);

export function callLine({ answer, summary, reason }: ReplayedCall): string {
  return `${answer.padEnd(11)}  ${oneLine(summary, 100)}${answer === 'allow' ? '' : `\n${' '.repeat(13)}${oneLine(reason, 200)}`}\n`;
}

export function summaryText({ files, workspaces, shares, reasons, trust }: ReplaySummary): string {
  const row = (name: string, ...cells: (string | number)[]): string =>
    name.padEnd(10) + cells.map((cell) => String(cell).padStart(14)).join('');
  const rows = Object.entries(shares)
    .filter(([, { calls }]) => calls > 0)
    .map(([name, { calls, approved, needsHuman, abstained }]) =>
      row(name, calls, `${approved} (${Math.round((100 * approved) / calls)}%)`, needsHuman, abstained),
    );
  const place = workspaces.length === 1 ? printable(workspaces.join('')) : counted(workspaces.length, 'workspace');
  const sections = [
    [`${counted(shares.all.calls, 'call')} in ${counted(files, 'session')}, judged against ${place} as it is today.`],
    [row('', 'calls', 'approved', 'to a human', 'abstained'), ...rows],
    reasons.length > 0 && [
      'The commonest reasons for asking you:',
      ...reasons.map(
        ({ reason, calls, example }) =>
          `${String(calls).padStart(6)}  ${oneLine(reason, 160)}\n          such as ${oneLine(example, 90)}`,
      ),
    ],
    trust.length > 0 && [
      'The entries that would save the most prompts, each given those above it:',
      ...trust.map(({ entry, saves }) => `${String(saves).padStart(6)}  --trust ${printable(forShell(entry))}`),
      'A trusted command runs the code in the work tree, which the agent can edit.',
    ],
  ];
  return `${sections.flatMap((lines) => (lines ? lines.join('\n') : [])).join('\n\n')}\n`;
}
