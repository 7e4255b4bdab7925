import type { Ref, VNode } from 'preact';
import type { Gate } from '../../contract/gates.js';
import { type Approval, isWriting } from '../keys.js';
import { linkTo } from '../state/route.js';
import { GATE_STATES, outcomeOf } from '../words.js';
import { Visible } from './text.js';

const APPROVALS = [
  {
    action: 'approve_always',
    text: 'Approve always',
    look: undefined,
    keys: 'Control+Shift+Enter',
    hint: 'Also stores a rule that approves this exact request in this workspace.',
  },
  { action: 'approve', text: 'Approve', look: 'primary', keys: 'Control+Enter', hint: undefined },
] as const;

export function ApproveButtons({ ready, onApprove }: { ready: boolean; onApprove: (action: Approval) => void }): VNode {
  return (
    <>
      {APPROVALS.map(({ action, text, look, keys, hint }) => (
        <button
          key={action}
          type="button"
          class={look}
          title={hint}
          aria-keyshortcuts={keys}
          aria-disabled={!ready}
          onKeyDown={ignoreProse}
          onKeyUp={ignoreProse}
          onClick={() => onApprove(action)}
        >
          {text}
        </button>
      ))}
    </>
  );
}

/** Space and Enter press the button that has the focus, and prose holds both. */
function ignoreProse(event: KeyboardEvent): void {
  if (event.key === ' ' || (event.key === 'Enter' && (event.repeat || isWriting()))) event.preventDefault();
}

interface ReasonProps {
  field: Ref<HTMLInputElement>;
  onDeny: () => void;
  onLeave?: () => void;
}

export function ReasonField({ field, onDeny, onLeave }: ReasonProps): VNode {
  return (
    <input
      ref={field}
      aria-label="Reason"
      placeholder="Reason. Enter denies."
      maxLength={2048}
      enterkeyhint="send"
      onKeyDown={({ key, isComposing }) => {
        if (key === 'Enter' && !isComposing) onDeny();
        if (key === 'Escape') onLeave?.();
      }}
    />
  );
}

export function ResolutionNote({ gate, lost }: { gate: Gate; lost: boolean }): VNode {
  const { ruleId, resolution } = gate;
  return (
    <p class={`outcome ${lost ? 'warn' : GATE_STATES[gate.state].tone}`}>
      <span>
        <Visible text={outcomeOf(gate, lost)} />
        {ruleId && (
          <>
            {' · '}
            <a href={linkTo(`rules/${ruleId}`)}>
              {resolution?.source === 'human' ? 'A rule was stored' : 'See the rule'}
            </a>
          </>
        )}
      </span>
    </p>
  );
}

/** The buttons follow the request, so while they are on the screen its end is too. */
export function isOnScreen(element: Element | null): boolean {
  const { top = -1, bottom = 0 } = element?.getBoundingClientRect() ?? {};
  return top >= 0 && bottom <= innerHeight + 1;
}
