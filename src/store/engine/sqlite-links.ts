import { type Exclusion, type Link, type Outcome, StaleReadsError, type Statement } from './driver.js';
import { outcomeReader, pack, type RawOutcome } from './sqlite-thread.js';
import type { Committed, Order, Premise } from './writer.worker.js';

// How long before it gets SQLite's lock a transaction may have read the time.
const FRESH_MS = 250;
const CAUTION_MS = 1000;

export interface Connections {
  order: (order: Order) => Promise<RawOutcome[]>;
  /** On the event loop's connection, which sees what is committed. */
  read: (statement: Statement) => Outcome;
  onCommit: (logBytes: number) => void;
}

/**
 * SQLite has one writer, and it is kept for writing. No other write of this process touches what a write with a key
 * reads, so that one reads from the event loop's connection while the writer commits another. Only a second process
 * could make those reads stale. The writer checks that none has written, and otherwise the work is run again.
 */
export function sqliteLinks({ order, read, onCommit }: Connections): (exclusion: Exclusion) => Link {
  let lastTurn = Promise.resolve();
  const outcomeOf = outcomeReader();
  /** SQLite's count of other connections' commits, as of our last. */
  let dataVersion: number | undefined;
  let cautiousUntil = 0;

  /** Gives the function that ends the turn. */
  function takeTurn(): Promise<() => void> {
    const before = lastTurn;
    return new Promise((resolve) => {
      lastTurn = new Promise((release) => void before.then(() => resolve(release)));
    });
  }

  function failed(error: Error): never {
    if (error.name !== 'StaleReadsError') throw error;
    cautiousUntil = performance.now() + CAUTION_MS;
    throw new StaleReadsError();
  }

  return (exclusion) => {
    const mayReadAhead = typeof exclusion !== 'string' && performance.now() >= cautiousUntil;
    const premise: Premise | undefined =
      mayReadAhead && dataVersion !== undefined ? { dataVersion, until: Date.now() + FRESH_MS } : undefined;
    let release: (() => void) | undefined;
    let isOpen = false;

    async function orderInTurn(message: Order): Promise<RawOutcome[]> {
      release ??= await takeTurn();
      isOpen = message.kind !== 'commit';
      const reply = order(message);
      // The writer takes its orders in turn, so the next transaction can be on its way before this one is on disk.
      if (!isOpen) release();
      return reply.catch(failed);
    }

    return {
      send(statements) {
        if (premise && !release && statements.every(([text]) => text.startsWith('SELECT'))) return statements.map(read);
        return orderInTurn({ kind: 'send', statements: pack(statements), premise }).then((raw) =>
          raw.map((each, at) => outcomeOf(each, statements[at] as Statement)),
        );
      },
      async script(text) {
        await orderInTurn({ kind: 'script', text });
      },
      async commit(statements, log) {
        const packed = pack(statements.concat(log));
        const [version, logBytes] = (await orderInTurn({ kind: 'commit', statements: packed, premise })) as Committed;
        dataVersion = version;
        onCommit(logBytes);
      },
      async end() {
        if (!isOpen) return;
        await order({ kind: 'rollback' }).catch(() => {});
        release?.();
      },
    };
  };
}
