import { useEffect, useRef, useState } from 'preact/hooks';
import { ProofgateError } from '../../client/api.js';
import { unwrap } from '../../client/client.js';
import type { Answer, Gate } from '../../contract/gates.js';
import { announce } from '../announce.js';
import { type Label, outcomeOf } from '../words.js';
import { api, mayAct } from './account.js';
import { mergeGates } from './inbox.js';
import { connection, reconnect } from './live.js';

export interface Answering {
  /** False while an answer is on its way, and for a moment after the gate came to where it is on the screen. */
  ready: boolean;
  /** This tab answered, and someone else had won. */
  lost: boolean;
  /** What became of an answer that has not resolved the gate. */
  progress?: { label: Label; detail: string };
  /** False when the answer was not taken, because the gate is not ready for one. */
  send: (answer: Answer) => boolean;
}

/** Longer than a double click, and than it takes to stop a click that was meant for what was there before. */
const ARMING_MS = 700;
const DEADLINE_MS = 8000;

const SENDING = { label: { text: 'Sending', tone: 'info' }, detail: 'Your answer is on its way.' } as const;
const UNKNOWN = {
  label: { text: 'Outcome unknown', tone: 'warn' },
  detail: 'No reply. Your answer may yet take effect; this will show when the service is back.',
} as const;

/** `place` changes whenever the gate may have moved on the screen. */
export function useAnswering(gate: Gate, place: unknown, onAnswered?: (gate: Gate) => void): Answering {
  const [armedAt, setArmedAt] = useState<unknown>();
  const [{ lost = false, progress }, setResult] = useState<Partial<Pick<Answering, 'lost' | 'progress'>>>({});
  const inFlight = useRef(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmedAt(place), ARMING_MS);
    return () => clearTimeout(timer);
  }, [place]);
  // Once the service is back, the gate itself says what happened.
  useEffect(() => {
    if (progress !== UNKNOWN) return undefined;
    return connection.subscribe((state) => state === 'live' && setResult({}));
  }, [progress]);
  const ready = armedAt === place && progress !== SENDING && gate.state === 'open' && mayAct();

  async function deliver(answer: Answer): Promise<void> {
    setResult({ progress: SENDING });
    try {
      const { resolved, lost } = await post(gate.id, answer);
      setResult({ lost });
      mergeGates([resolved]);
      onAnswered?.(resolved);
      announce(outcomeOf(resolved, lost));
    } catch (failure) {
      // A proxy's 502 or a store's 503 can come after the answer was written.
      const isRefused = failure instanceof ProofgateError && failure.status < 500;
      const label = { text: 'Not answered', tone: 'bad' } as const;
      setResult({ progress: isRefused ? { label, detail: failure.message } : UNKNOWN });
      announce(isRefused ? failure.message : UNKNOWN.detail);
      if (!isRefused) reconnect();
    }
  }

  function send(answer: Answer): boolean {
    if (!ready || inFlight.current) return false;
    inFlight.current = true;
    void deliver(answer).finally(() => (inFlight.current = false));
    return true;
  }

  return { ready, lost, progress, send };
}

async function post(id: string, body: Answer): Promise<{ resolved: Gate; lost: boolean }> {
  const call = { params: { path: { id } }, body, signal: AbortSignal.timeout(DEADLINE_MS) };
  try {
    return { resolved: await unwrap(api().POST('/v1/gates/{id}/response', call)), lost: false };
  } catch (error) {
    if (!(error instanceof ProofgateError && error.code === 'gate_resolved')) throw error;
    return { resolved: error.problem.gate as Gate, lost: true };
  }
}
