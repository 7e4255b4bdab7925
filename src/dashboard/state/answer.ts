import { useEffect, useRef, useState } from 'preact/hooks';
import { ProofgateError } from '../../client/api.js';
import { unwrap } from '../../client/client.js';
import type { Answer, Gate } from '../../contract/gates.js';
import { announce } from '../announce.js';
import { outcomeOf } from '../words.js';
import { api, mayAct } from './account.js';
import { mergeGates } from './inbox.js';

export interface Answering {
  /** False while an answer is on its way, and for a moment after the gate came to where it is on the screen. */
  ready: boolean;
  /** This tab answered, and someone else had won. */
  lost: boolean;
  error?: string;
  send: (answer: Answer) => void;
}

/** Longer than a double click, and than it takes to stop a click that was meant for what was there before. */
const ARMING_MS = 700;
const DEADLINE_MS = 15_000;

/** `place` changes whenever the gate may have moved on the screen. */
export function useAnswering(gate: Gate, place: unknown, onAnswered?: (gate: Gate) => void): Answering {
  const [armedAt, setArmedAt] = useState<unknown>();
  const [result, setResult] = useState<{ sending?: boolean; lost?: boolean; error?: string }>({});
  const inFlight = useRef(false);
  useEffect(() => {
    const timer = setTimeout(() => setArmedAt(place), ARMING_MS);
    return () => clearTimeout(timer);
  }, [place]);
  const ready = armedAt === place && !result.sending && gate.state === 'open' && mayAct();

  async function send(answer: Answer): Promise<void> {
    if (!ready || inFlight.current) return;
    inFlight.current = true;
    setResult({ sending: true });
    try {
      const { resolved, lost } = await post(gate.id, answer);
      setResult({ lost });
      mergeGates([resolved]);
      onAnswered?.(resolved);
      announce(outcomeOf(resolved, lost));
    } catch (failure) {
      const error =
        failure instanceof ProofgateError ? failure.message : 'No reply: your answer may not have arrived. Try again.';
      setResult({ error });
      announce(error);
    } finally {
      inFlight.current = false;
    }
  }

  return { ready, lost: result.lost ?? false, error: result.error, send: (answer) => void send(answer) };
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
