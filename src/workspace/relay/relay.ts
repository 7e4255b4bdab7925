import { EventEmitter } from 'node:events';
import { Value } from 'typebox/value';
import type { RelayAnswer, RelayCall, RelayPoll } from '../../contract/relay.js';
import { withDeadline } from '../../lib/deadline.js';
import { excerpt } from '../../shell/mask.js';
import { newId } from '../../store/ids.js';
import {
  deleteExpiredRelayCalls,
  deleteRelayCall,
  findRelayAnswer,
  insertRelayCall,
  nextRelayCall,
  saveRelayAnswer,
} from '../../store/relay.js';
import type { Store } from '../../store/store.js';
import { EvidenceError } from '../evidence/types.js';
import { OPERATIONS, type ReplyOf } from '../sidecar/protocol.js';
import type { Remote } from '../sidecar/remote.js';

// Another replica's write wakes nobody here, so the store is read again: soon at first, and then less often.
const FIRST_PAUSE_MS = 5;
const LONGEST_PAUSE_MS = 200;
const ABANDONED_MS = 60_000;

/**
 * The service's end of the relay. A call waits in the store, where a poll on any replica finds it. Its answer is handed
 * over in memory, and goes through the store only when it reaches another replica than the one that asked.
 */
export class Relay {
  readonly #wakes = new EventEmitter().setMaxListeners(0);
  readonly #asking = new Map<string, { channel: string; answer?: RelayAnswer }>();
  #isClosed = false;

  constructor(
    private readonly store: Store,
    private readonly timeoutMs: number,
  ) {}

  /** The calls to whoever serves one tool execution's evidence. */
  remote(sessionId: string, toolExecutionId: string): Remote {
    return async (operation, body, signal) => {
      const call = { id: newId('call', this.store.now()), operation, body };
      const answer = await this.#ask(channelOf(sessionId, toolExecutionId), call, signal);
      if (answer?.refusal) throw new EvidenceError(answer.refusal.code, excerpt(answer.refusal.detail));
      if (Value.Check(OPERATIONS[operation].reply, answer?.reply)) return answer?.reply as ReplyOf<typeof operation>;
      signal.throwIfAborted();
      const cause = answer ? 'sent a reply of another shape' : `did not answer in ${this.timeoutMs / 1000} s`;
      throw new EvidenceError('evidence_failed', `The hook that serves this gate's evidence ${cause}.`);
    };
  }

  /** Takes the answer to the last call, and waits for the next. */
  async poll(
    sessionId: string,
    { toolExecutionId, answer, waitMs = 0 }: RelayPoll,
    signal: AbortSignal,
  ): Promise<RelayCall | undefined> {
    const { store } = this;
    const channel = channelOf(sessionId, toolExecutionId);
    if (answer) await this.#deliver(channel, answer);
    return this.#awaitFound(channel, waitMs, signal, () => nextRelayCall(store.read, channel, store.now()));
  }

  /** Ends the waits, so that the service can stop and hooks move to another replica. */
  close(): void {
    this.#isClosed = true;
  }

  async #ask(channel: string, call: RelayCall, signal: AbortSignal): Promise<RelayAnswer | undefined> {
    const { store, timeoutMs } = this;
    const asking: { channel: string; answer?: RelayAnswer } = { channel };
    this.#asking.set(call.id, asking);
    try {
      await store.write(async (tx) => insertRelayCall(tx, channel, call, tx.now + timeoutMs), channel);
      this.#wakes.emit(channel);
      return await this.#awaitFound(
        call.id,
        timeoutMs,
        signal,
        async () => asking.answer ?? findRelayAnswer(store.read, call.id),
      );
    } finally {
      this.#asking.delete(call.id);
      if (!asking.answer) await this.#remove(channel, call.id);
    }
  }

  async #deliver(channel: string, answer: RelayAnswer): Promise<void> {
    const asking = this.#asking.get(answer.id);
    if (asking?.channel !== channel)
      return this.store.write(async (tx) => saveRelayAnswer(tx, channel, answer), channel);
    asking.answer ??= answer;
    this.#wakes.emit(answer.id);
    await this.#remove(channel, answer.id);
  }

  #remove(channel: string, id: string): Promise<void> {
    return this.store.write(async (tx) => {
      deleteRelayCall(tx, id);
      deleteExpiredRelayCalls(tx, tx.now - ABANDONED_MS);
    }, channel);
  }

  /** Looks until something is found or the time is up, and at once when this process announces the topic. */
  #awaitFound<T>(
    topic: string,
    ms: number,
    parent: AbortSignal,
    look: () => Promise<T | undefined>,
  ): Promise<T | undefined> {
    return withDeadline(ms, parent, async (signal) => {
      let wake = (): void => {};
      const listener = (): void => wake();
      this.#wakes.on(topic, listener);
      signal.addEventListener('abort', listener);
      try {
        for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(LONGEST_PAUSE_MS, pause * 1.5)) {
          // Armed before the look, so that an announcement during it is not missed.
          const woken = new Promise<void>((resolve) => {
            wake = resolve;
          });
          const found = await look();
          if (found !== undefined || signal.aborted || this.#isClosed) return found;
          const timer = setTimeout(listener, pause);
          await woken;
          clearTimeout(timer);
        }
      } finally {
        this.#wakes.off(topic, listener);
      }
    });
  }
}

function channelOf(sessionId: string, toolExecutionId: string): string {
  return `${sessionId} ${toolExecutionId}`;
}
