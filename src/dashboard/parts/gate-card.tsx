import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Answer, Gate } from '../../contract/gates.js';
import { approvalOf, isStrayText, shortcutOf } from '../keys.js';
import { partsOf, previewOf } from '../request-parts.js';
import { mayAct } from '../state/account.js';
import { useAnswering } from '../state/answer.js';
import { linkTo } from '../state/route.js';
import { causeOf, originOf, shortId, stateOf, titleOf } from '../words.js';
import { Badge, TimeLeft } from './basics.js';
import { ApproveButtons, isOnScreen, ReasonField, ResolutionNote } from './decision.js';
import { RequestParts } from './request.js';
import { Excerpt, Visible } from './text.js';

/** One gate in the inbox. It keeps its size whatever becomes of it, so that the gates below it stay put. */
export function GateCard({ gate, place }: { gate: Gate; place: number }): VNode {
  const { id, request, state } = gate;
  const card = useRef<HTMLElement>(null);
  const footer = useRef<HTMLElement>(null);
  const reason = useRef<HTMLInputElement>(null);
  const [reasonStart, startDenying] = useState<string>();
  const isDenying = reasonStart !== undefined;
  const { ready, lost, progress, send } = useAnswering(gate, place);
  const { cut, body } = useMemo(() => {
    const preview = previewOf(partsOf(request));
    return { cut: preview.cut, body: <RequestParts parts={preview.parts} /> };
  }, [id]);
  const page = linkTo(`gates/${id}`);
  const folder = request.workingDirectory ?? gate.readRoot;
  const isAnswerable = state === 'open' && mayAct();

  function answer(given: Answer): void {
    // The control is about to go, and would take the focus with it.
    if (send(given)) card.current?.focus({ preventScroll: true });
  }

  const deny = (): void => answer({ action: 'deny', reason: reason.current?.value.trim() || undefined });

  useLayoutEffect(() => {
    reason.current?.focus();
    reason.current?.setRangeText(reasonStart ?? '', 0, 0, 'end');
  }, [reasonStart]);

  function stopDenying(): void {
    card.current?.focus({ preventScroll: true });
    startDenying(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const approval = approvalOf(event);
    const key = shortcutOf(event);
    if ((key === 'enter' && event.target === card.current) || (approval && cut)) return location.assign(page);
    if (!isAnswerable || isDenying) return;
    if (approval && isOnScreen(footer.current)) answer({ action: approval });
    if (!isStrayText(event) || key === 'j' || key === 'k') return;
    // D only leads to the reason. Any other character is the reason's first.
    event.preventDefault();
    startDenying(key === 'd' ? '' : event.key);
  }

  return (
    <article
      ref={card}
      id={id}
      class={`card gate ${state}`}
      tabIndex={-1}
      aria-labelledby={`${id}-title`}
      onKeyDown={onKeyDown}
    >
      <header>
        <h2 id={`${id}-title`}>
          <a href={page}>
            <Excerpt text={titleOf(gate)} />
          </a>
        </h2>
        {state === 'open' && <TimeLeft until={gate.expiresAt} />}
      </header>
      <p class="origin">
        <span class="tag">
          <Visible text={request.toolName} />
        </span>
        <span>
          <Visible text={originOf(gate)} />
        </span>
        {folder && (
          <span class="mono">
            <Visible text={folder} />
          </span>
        )}
        <a href={linkTo('gates', { session: gate.sessionId })}>session {shortId(gate.sessionId)}</a>
      </p>
      {body}
      {cut && <p class="muted small">This is only the start of the request.</p>}
      <footer ref={footer}>
        <p class="standing">
          {state === 'open' && <Badge {...(progress?.label ?? stateOf(gate))} />}
          <Excerpt text={gate.resolution ? (gate.resolution.reason ?? '') : (progress?.detail ?? causeOf(gate))} />
        </p>
        <div class="slot">
          {mayAct() && (
            <div class="answers" inert={!isAnswerable || isDenying}>
              <button
                type="button"
                class="danger"
                aria-keyshortcuts="D"
                aria-disabled={!ready}
                onClick={() => startDenying('')}
              >
                Deny
              </button>
              {cut ? (
                <a class="button primary" href={page}>
                  Read it all to approve
                </a>
              ) : (
                <ApproveButtons ready={ready} onApprove={(action) => answer({ action })} />
              )}
            </div>
          )}
          {isAnswerable && isDenying && (
            <div class="denying">
              <ReasonField field={reason} onDeny={deny} onLeave={stopDenying} />
              <button type="button" class="danger" aria-disabled={!ready} onClick={deny}>
                Deny
              </button>
              <button type="button" onClick={stopDenying}>
                Back
              </button>
            </div>
          )}
          {state !== 'open' && <ResolutionNote gate={gate} lost={lost} />}
        </div>
      </footer>
    </article>
  );
}
