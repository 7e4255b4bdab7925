import { budgetOf, differenceOf, loadSnapshot, type Taken, takeSnapshot } from '../snapshots/index.js';
import { acquire } from './lock.js';
import { keepReceipt, type Receipt, receiptsFile, receiptsOf } from './receipts.js';
import { runCommand, type VerifyCommand } from './run.js';

/** What a holder of the lock may take beyond its run, for its looks. */
const LOCK_MARGIN_SECONDS = 30;
const LOOK_SECONDS = 10;

type Tree = Pick<Taken, 'name' | 'snapshot'>;

export interface Occasion {
  data: string;
  /** The tree to check. Without one nothing can be reused. */
  tree: Tree | undefined;
  turnStart: number;
  /** No receipt from before this time counts. */
  notBefore: number;
  /** Whether a file that changed during the run is its own output, and so no reason to run again. */
  isOutput: (path: string) => boolean;
}

/** The longest that `receiptFor` takes: it may wait for another hook's run, and then make its own. */
export function longestSeconds(timeoutSeconds: number): number {
  return 2 * (timeoutSeconds + LOCK_MARGIN_SECONDS);
}

/** The command's receipt for this tree. It runs only if there is none, even when several hooks ask at once. */
export async function receiptFor(check: VerifyCommand, occasion: Occasion): Promise<Receipt> {
  const { data, tree } = occasion;
  const { command } = check;
  const holdMs = (check.timeoutSeconds + LOCK_MARGIN_SECONDS) * 1000;
  // A data folder that cannot be written to costs the lock and the receipt, and not the run.
  const release = await acquire(`${receiptsFile(data, check)}.lock`, holdMs).catch(() => () => {});
  if (!release)
    return { command, fault: 'other runs of it took too long', output: '', snapshots: [], time: Date.now() };
  try {
    const kept = tree && (await keptReceipt(check, tree, occasion));
    if (kept) return kept;
    const ending = await runCommand(check);
    const snapshots = tree ? await treesChecked(tree, occasion).catch(() => [tree.name]) : [];
    const receipt = { ...ending, command, snapshots, time: Date.now() };
    try {
      keepReceipt(data, check, receipt);
    } catch {
      // The next stop runs it again.
    }
    return receipt;
  } finally {
    release();
  }
}

async function keptReceipt(check: VerifyCommand, tree: Tree, occasion: Occasion): Promise<Receipt | undefined> {
  const { data, turnStart, notBefore } = occasion;
  const budget = budgetOf(LOOK_SECONDS);
  // A commit gives the same tree another name.
  const isSameTree = async (name: string): Promise<boolean> =>
    name === tree.name || (await differenceOf(loadSnapshot(data, name), tree.snapshot, budget)).length === 0;
  for (const receipt of receiptsOf(data, check)) {
    // A run that gave no outcome is not repeated in its own turn, but the next turn tries again.
    if (receipt.time < Math.max(notBefore, 'fault' in receipt ? turnStart : 0)) continue;
    for (const name of receipt.snapshots) if (await isSameTree(name).catch(() => false)) return receipt;
  }
  return undefined;
}

/** A source file that changed during the run may be someone else's edit, which the run did not check. */
async function treesChecked({ name, snapshot }: Tree, { data, isOutput }: Occasion): Promise<string[]> {
  const budget = budgetOf(LOOK_SECONDS);
  const after = await takeSnapshot(snapshot.root, { data, budget, previous: snapshot });
  const changed = await differenceOf(snapshot, after.snapshot, budget);
  return changed.length > 0 && changed.every(({ path }) => isOutput(path)) ? [name, after.name] : [name];
}
