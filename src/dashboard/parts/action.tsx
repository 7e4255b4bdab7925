import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { announce } from '../announce.js';
import { mayAct, messageOf } from '../state/account.js';
import { Failure } from './states.js';

interface ActionProps {
  text: string;
  /** What a screen reader is told afterwards. */
  done: string;
  act: () => Promise<unknown>;
  onDone: () => void;
  look?: string;
}

/** A button that makes one call. */
export function Action({ text, done, act, onDone, look }: ActionProps): VNode | null {
  const [{ busy = false, error }, setState] = useState<{ busy?: boolean; error?: string }>({});
  async function run(button: HTMLElement): Promise<void> {
    const around = button.closest<HTMLElement>('[tabindex]');
    setState({ busy: true });
    try {
      await act();
      announce(done);
      // The button is about to go, and would take the focus with it.
      around?.focus({ preventScroll: true });
      setState({});
      onDone();
    } catch (failure) {
      setState({ error: messageOf(failure) });
    }
  }
  if (!mayAct()) return null;
  return (
    <>
      <button
        type="button"
        class={look}
        aria-disabled={busy}
        // The second half of a double click would fall on the row that moved up.
        onClick={({ detail, currentTarget }) => detail <= 1 && !busy && void run(currentTarget)}
      >
        {text}
      </button>
      {error && <Failure error={error} />}
    </>
  );
}
