import { keptFile, readKeptJson, writeWhole } from '../snapshots/shelf.js';
import type { RunEnding, VerifyCommand } from './run.js';

/** One run of a verify command. */
export type Receipt = RunEnding & {
  command: string;
  /** The snapshots of the trees that it speaks for: the one that it ran on, and that one with the run's own output. */
  snapshots: string[];
  /** When it ended. */
  time: number;
};

type Named = Pick<VerifyCommand, 'command' | 'cwd'>;

const KEPT_RECEIPTS = 5;

export function receiptsFile(data: string, { command, cwd }: Named): string {
  return keptFile(data, 'receipts', `${cwd}\n${command}`);
}

/** The latest first. */
export function receiptsOf(data: string, check: Named): Receipt[] {
  const kept = readKeptJson(receiptsFile(data, check));
  return Array.isArray(kept) ? (kept as Receipt[]) : [];
}

export function keepReceipt(data: string, check: Named, receipt: Receipt): void {
  writeWhole(receiptsFile(data, check), JSON.stringify([receipt, ...receiptsOf(data, check)].slice(0, KEPT_RECEIPTS)));
}
