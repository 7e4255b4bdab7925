import type { VNode } from 'preact';
import { shortcutOf, useKeys } from '../keys.js';
import { PageHeader, TimeLeft } from '../parts/basics.js';
import { GateCard } from '../parts/gate-card.js';
import { Empty, Loaded, useSelection } from '../parts/states.js';
import { Excerpt } from '../parts/text.js';
import { mayAct } from '../state/account.js';
import { inbox, isOpen, type Row, SHOWN_ROWS, sweep } from '../state/inbox.js';
import { changes } from '../state/live.js';
import { linkTo } from '../state/route.js';
import { useValue } from '../state/value.js';
import { counted, titleOf } from '../words.js';

const MOVING_KEYS = [
  ['J', 'next'],
  ['K', 'previous'],
  ['Enter', 'open'],
];
const ANSWERING_KEYS = [
  ['Ctrl Enter', 'approve'],
  ['Ctrl Shift Enter', 'approve always'],
  ['D', 'deny, with a reason'],
];

export function InboxPage(): VNode {
  const { rows, error, moves } = useValue(inbox);
  const open = rows?.filter(isOpen).length ?? 0;
  const waitingBehind = rows?.slice(SHOWN_ROWS).filter(isOpen).length ?? 0;
  useKeys(moveFocus);
  useSelection(rows !== undefined);
  return (
    <>
      <PageHeader title="Inbox" lead={open > 0 ? `${counted(open, 'open gate')}, oldest first` : 'Open gates'}>
        {/* It keeps its room while hidden: on a phone, its coming would wrap the header and move every gate. */}
        {rows && rows.length > 0 && (
          <button type="button" inert={rows.length === open} onClick={() => sweep((row) => !isOpen(row))}>
            Clear answered
          </button>
        )}
      </PageHeader>
      {rows && rows.length > 0 && <NextToExpire rows={rows} />}
      <Loaded from={{ data: rows, error, reload: () => changes.set(undefined) }}>
        {(all) =>
          all.length === 0 ? (
            <div class="card">
              <Empty icon="tick" title="Nothing is waiting">
                When an agent asks to run a tool, its gate appears here at once.
              </Empty>
            </div>
          ) : (
            <div class="inbox">
              {all.slice(0, SHOWN_ROWS).map(({ gate }) => (
                <GateCard key={gate.id} gate={gate} place={moves} />
              ))}
            </div>
          )
        }
      </Loaded>
      {waitingBehind > 0 && (
        <p class="muted">
          {counted(waitingBehind, 'more gate')} will follow as these are cleared, the soonest to expire first.
        </p>
      )}
      <p class="keys">
        {[...MOVING_KEYS, ...(mayAct() ? ANSWERING_KEYS : [])].map(([key, meaning]) => (
          <span key={key}>
            <kbd>{key}</kbd> {meaning}
          </span>
        ))}
      </p>
    </>
  );
}

/** It may be far down the list, or behind it. The line is always there, so that its coming moves no gate. */
function NextToExpire({ rows }: { rows: Row[] }): VNode {
  const [gate] = rows
    .filter(isOpen)
    .map((row) => row.gate)
    .sort((a, b) => a.expiresAt.localeCompare(b.expiresAt));
  return (
    <p class="next-to-expire">
      {gate && (
        <>
          <span class="muted">Next to expire</span>
          <a href={linkTo(`gates/${gate.id}`)}>
            <Excerpt text={gate.request.command ?? titleOf(gate)} />
          </a>
          <TimeLeft until={gate.expiresAt} />
        </>
      )}
    </p>
  );
}

/** Keys answer the gate that has the focus, and only the user moves the focus: no change in the list can. */
function moveFocus(event: KeyboardEvent): void {
  const key = shortcutOf(event);
  if (key !== 'j' && key !== 'k') return;
  const cards = [...document.querySelectorAll<HTMLElement>('.inbox > article')];
  const at = cards.findIndex((card) => card.contains(document.activeElement));
  const ahead = key === 'j' || at < 0 ? cards.slice(at + 1) : cards.slice(0, at).reverse();
  const next = ahead.find((card) => card.classList.contains('open'));
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: 'nearest' });
}
