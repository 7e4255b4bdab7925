import type { Verdict } from '../../contract/verdicts.js';
import type { Code, Reason } from '../../contract/vocabulary.js';
import { printable } from '../../lib/printable.js';
import { counted } from '../check/common.js';

const SKIPPED_SHOWN = 5;

export class AuditSummary {
  files = 0;
  turns = 0;
  flagged = 0;
  unreadable = 0;
  readonly skipped: string[] = [];
  private claiming = 0;
  private readonly byCode = new Map<Code, { turns: number; reasons: Map<Reason, number> }>();

  add({ verdict, claim, violations }: Verdict): void {
    this.turns++;
    if (claim) this.claiming++;
    if (verdict === 'FLAG') this.flagged++;
    // A turn counts once under each of its codes, by the first reason given for it.
    for (const [code, reason] of new Map(violations.toReversed().map((each) => [each.code, each.reason]))) {
      const tally = this.byCode.get(code) ?? { turns: 0, reasons: new Map<Reason, number>() };
      tally.turns++;
      tally.reasons.set(reason, (tally.reasons.get(reason) ?? 0) + 1);
      this.byCode.set(code, tally);
    }
  }

  text(policy: string | undefined): string {
    const { files, turns, claiming, flagged, unreadable, skipped } = this;
    const rows = [...this.byCode]
      .sort(([, a], [, b]) => b.turns - a.turns)
      .map(([code, tally]) => {
        const reasons = [...tally.reasons].sort(([, a], [, b]) => b - a).map(([reason, count]) => `${reason} ${count}`);
        return `  ${code.padEnd(26)}${String(tally.turns).padStart(6)}  ${reasons.join(', ')}`;
      });
    const names =
      skipped.slice(0, SKIPPED_SHOWN).map(printable).join(', ') + (skipped.length > SKIPPED_SHOWN ? ', …' : '');
    return [
      `Judged ${counted(turns, 'turn')} in ${counted(files, 'file')}, under the ${policy} policy: ${claiming} made a claim, ${flagged} flagged.`,
      ...rows,
      ...(unreadable > 0 ? [`${counted(unreadable, 'file')} could not be read in full.`] : []),
      ...(skipped.length > 0 ? [`Skipped ${counted(skipped.length, 'file')} with no transcript: ${names}`] : []),
      '',
    ].join('\n');
  }
}
