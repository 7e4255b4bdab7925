import type { Change, Ledger, Probe } from './types.js';

/**
 * Takes out changes that the turn itself undid: a script written and removed again, a stash and its pop, an edit and
 * its exact reverse. Checks that ran between the last two kinds saw other code, so they go too.
 */
export function withoutUndone({ changes: entered, probes, others, reports, checkouts, warnings }: Ledger): Ledger {
  const changes = entered.toSorted((a, b) => a.at - b.at);
  const undone = new Set<Change>();
  const aside: [number, number][] = [];
  const byPath = new Map<string, Change[]>();
  let previous: Change | undefined;
  for (const change of changes) {
    if (change.failed) continue;
    const path = change.path.startsWith('git stash') ? 'git stash' : change.path;
    const history = byPath.get(path) ?? [];
    byPath.set(path, history);
    const last = history.at(-1);
    if (change.action === 'delete' && history[0]?.action === 'write' && history[0].replaced === undefined) {
      for (const step of [...history.splice(0), change])
        if (step.kind === 'code' || step.kind === 'test' || step.kind === 'settings') step.kind = 'scratch';
    } else if (last && reverses(change, last)) {
      history.pop();
      undone.add(last).add(change);
      if (previous === last) aside.push([last.at, change.at]);
    } else history.push(change);
    if (change.kind !== 'scratch') previous = change;
  }
  const isAside = new Set<number>();
  for (const [from, to] of aside) for (let event = Math.floor(from); event <= to; event++) isAside.add(event);
  const sawOtherCode = ({ at, event, run }: Probe): boolean =>
    run !== undefined && isAside.has(event) && aside.some(([from, to]) => at > from && at < to);
  return {
    changes: changes.filter((change) => !undone.has(change)),
    probes: probes.filter((probe) => !sawOtherCode(probe)),
    others,
    reports,
    checkouts,
    warnings,
  };
}

function reverses(change: Change, last: Change): boolean {
  if (change.kind === 'tree') return last.path === 'git stash' && change.path !== 'git stash';
  return change.before !== undefined && change.before === last.after && change.after === last.before;
}
