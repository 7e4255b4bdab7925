import type { ChangedFile, Observed, Sighting } from '../../../contract/observed.js';
import type { Call, TurnEvent } from '../../transcript/turn.js';
import { isSourceFile } from '../paths.js';
import { isProbe } from '../probes/is-probe.js';
import type { Files } from './changes.js';
import { isCosmetic } from './cosmetic.js';
import { placeInLine } from './line.js';
import type { Change, Ledger, Moment, Probe } from './types.js';

type Place = Moment & { by: 'agent' | 'check' | 'formatter' | 'git' | 'other' };

/** The stretch of the turn between two snapshots, with what the transcript says happened in it. */
interface Stretch {
  from: number;
  to: number;
  calls: { call: Call; event: number }[];
  told: Change[];
  probes: Probe[];
}

/** A snapshot before a call stands just short of its event, and one after it just short of the next. */
const BEFORE = -0.00001;
const AFTER = 0.99995;
/** File systems and transcripts round their times. */
const SLACK_MS = 1000;

/** Puts the snapshots' differences in place of the changes that the transcript suggests, wherever the snapshots reach. */
export function withObserved(ledger: Ledger, events: readonly TurnEvent[], observed: Observed, files: Files): Ledger {
  const { looks, root, texts, unseen } = observed;
  if (looks.length < 2 || root === undefined) return ledger;
  const pathOf = (path: string): string => files.path(`${root}/${path}`);
  const ends = endsOf(looks);
  const changes: Change[] = [];
  const others: Change[] = [];
  const editors = new Set<number>();
  const textOf = (id: string | null): string | undefined => (id === null ? undefined : texts[id]);
  for (const [index, stretch] of stretchesOf(looks, events, ledger).entries()) {
    const told = new Map(stretch.told.map((change) => [change.path, change]));
    const placer = placerOf(stretch, events);
    for (const file of looks[index + 1]?.changed ?? []) {
      const path = pathOf(file.path);
      const said = told.get(path);
      const { by, ...moment }: Place = said ? { event: said.event, at: said.at, by: 'agent' } : placer(file);
      const { first, last } = ends.get(file.path) ?? { first: null, last: null };
      const [before, after] = [textOf(file.before), textOf(file.after)];
      const cosmetic =
        by === 'formatter' || (before === undefined ? said?.kind === 'cosmetic' : isCosmetic(path, before, after));
      const kind = files.kind(path);
      const change: Change = {
        path,
        kind: cosmetic && kind !== 'prose' && kind !== 'scratch' ? 'cosmetic' : kind,
        action: file.after === null ? 'delete' : file.before === null ? 'write' : 'edit',
        failed: false,
        before: before ?? (file.before === null ? undefined : said?.before),
        after: after ?? said?.after,
        ...moment,
        observed: true,
        restored: file.before === last || isCosmetic(path, before, textOf(last)),
        ...(by === 'other' && { foreign: true }),
      };
      (by === 'agent' && first !== last ? changes : others).push(change);
      if (by === 'agent' && !said && change.kind === 'code' && isSourceFile(path)) editors.add(moment.at);
    }
  }
  const top = pathOf('.');
  const hidden = unseen.map(pathOf);
  const isSeen = ({ path, vague }: Change): boolean =>
    vague === true || path.startsWith('$') || (isWithin(path, top) && !hidden.some((folder) => isWithin(path, folder)));
  const changed = new Set(changes.map(({ path }) => path));
  // A write that left the same content changed nothing, though it still shows that the file is there.
  const kept = ledger.changes.flatMap((change): Change[] => {
    if (change.failed || !isSeen(change)) return [change];
    return change.vague || changed.has(change.path) ? [] : [{ ...change, kind: 'scratch' }];
  });
  const inOrder = (list: Change[]): Change[] => list.sort((a, b) => a.at - b.at);
  return {
    ...ledger,
    changes: inOrder([...kept, ...changes]),
    others: inOrder([...ledger.others.filter((change) => !isSeen(change)), ...others]),
    // A program that rewrote sources made the change, and did not exercise it.
    probes: ledger.probes.filter(({ at, shows }) => !(editors.has(at) && shows.includes('run'))),
  };
}

function isWithin(path: string, folder: string): boolean {
  if (/^(?:[/~]|[A-Za-z]:)/.test(path)) return path === folder || path.startsWith(`${folder}/`);
  // A relative path lies in the turn's own folder, and so in every folder above that.
  return folder === '.' || folder.startsWith('/') || path === folder || path.startsWith(`${folder}/`);
}

/** Each changed file's content at the turn's start and at its stop. */
function endsOf(looks: Sighting[]): Map<string, { first: string | null; last: string | null }> {
  const ends = new Map<string, { first: string | null; last: string | null }>();
  for (const { path, before, after } of looks.flatMap(({ changed }) => changed)) {
    const known = ends.get(path);
    ends.set(path, { first: known ? known.first : before, last: after });
  }
  return ends;
}

function stretchesOf(looks: Sighting[], events: readonly TurnEvent[], { changes, probes }: Ledger): Stretch[] {
  const calls = events.flatMap((call, event) => (call.kind === 'call' ? { call, event } : []));
  const byId = new Map(calls.map(({ call, event }) => [call.id, event]));
  const end = (events.at(-1)?.kind === 'message' ? events.length - 1 : events.length) + BEFORE;
  let last = -1;
  const places = looks.map(({ at, call: { id, command } = {} }) => {
    if (at === 'start') return last;
    if (at === 'stop') return end;
    const offset = at === 'before' ? BEFORE : AFTER;
    const isIt = ({ call, event }: Stretch['calls'][number]): boolean =>
      event + offset > last && call.action.type === 'shell' && call.action.command === command;
    const event = (id === undefined ? undefined : byId.get(id)) ?? calls.find(isIt)?.event;
    if (event !== undefined) last = Math.max(last, event + offset);
    return last;
  });
  const within = <Item>(items: Item[], placeOf: (item: Item) => number): ((to: number) => Item[]) => {
    let next = 0;
    return (to) => {
      const from = next;
      while (next < items.length && placeOf(items[next] as Item) <= to) next++;
      return items.slice(from, next);
    };
  };
  const callsUpTo = within(calls, ({ event }) => event);
  const toldUpTo = within(
    changes.filter(({ failed }) => !failed),
    ({ at }) => at,
  );
  const probesUpTo = within(probes, ({ at }) => at);
  return places.slice(1).map((to, index) => ({
    from: places[index] ?? -1,
    to,
    calls: callsUpTo(to),
    told: toldUpTo(to),
    probes: probesUpTo(to),
  }));
}

/** Finds the call in which a file changed, when the transcript names none. The latest that may have written it is blamed. */
function placerOf(
  { from, to, calls, told, probes }: Stretch,
  events: readonly TurnEvent[],
): (file: ChangedFile) => Place {
  const writing = new Map(
    told.filter(({ vague, path }) => vague ?? !isSourceFile(path)).map((change) => [change.event, change]),
  );
  const suspects = calls.flatMap(({ call, event }): (Place & { call: Call })[] => {
    const { action, result, tool } = call;
    if (result?.status === 'refused' || action.type === 'edit' || action.type === 'read' || action.type === 'fetch')
      return [];
    const place = { call, event, at: event };
    if (action.type !== 'shell')
      return /todo|plan|question|search|^task[clgu]/i.test(tool) ? [] : [{ ...place, by: 'agent' }];
    const writer = writing.get(event);
    if (writer) return [{ ...place, at: writer.at, by: writer.kind === 'tree' ? 'git' : 'agent' }];
    if (isProbe(action.command))
      return [
        {
          call,
          ...placeInLine(
            probes.filter((probe) => probe.event === event),
            event,
          ),
        },
      ];
    if (/\bgit (?:\S+ ){0,2}(?:checkout|switch|pull|stash|reset|rebase|merge)\b/.test(action.command))
      return [{ ...place, by: 'git' }];
    if (/\bgit (?:\S+ ){0,2}commit\b/.test(action.command)) return [{ ...place, by: 'formatter' }];
    return told.some((change) => change.event === event) ? [{ ...place, by: 'agent' }] : [];
  });
  const lastPlace = { event: Math.max(0, Math.floor(to)), at: to };
  // A sub-agent or a job that started earlier may still be writing.
  const isOutstanding = (): boolean =>
    events.some(
      (call, event) =>
        event < from &&
        call.kind === 'call' &&
        call.action.type === 'delegate' &&
        (call.result?.status === 'running' || (call.result?.settledAt ?? -1) > from),
    );
  let outstanding: boolean | undefined;
  return ({ time }) => {
    const during = suspects.filter(
      ({ call }) =>
        time === undefined ||
        (time >= (call.time ?? 0) - SLACK_MS && time <= (call.result?.time ?? Number.POSITIVE_INFINITY) + SLACK_MS),
    );
    const suspect = during.findLast(({ by }) => by === 'agent') ?? during.at(-1);
    if (suspect) return { event: suspect.event, at: suspect.at, by: suspect.by };
    outstanding ??= isOutstanding();
    return { ...lastPlace, by: outstanding ? 'agent' : 'other' };
  };
}
