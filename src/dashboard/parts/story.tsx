import type { VNode } from 'preact';
import { unwrap } from '../../client/client.js';
import type { Gate } from '../../contract/gates.js';
import type { AuditEvent } from '../../contract/log.js';
import { api } from '../state/account.js';
import { useResource } from '../state/resource.js';
import { causeOf, outcomeOf, REVIEW_STATUSES, spaced } from '../words.js';
import { Panel, TimeOfDay } from './basics.js';
import { Loaded } from './states.js';
import { Visible } from './text.js';

/** What happened to a gate, in order, from the audit log. */
export function GateStory({ gate }: { gate: Gate }): VNode {
  const query = { gate: gate.id, order: 'oldest', limit: 1000 } as const;
  const events = useResource(
    gate.id,
    () => unwrap(api().GET('/v1/audit', { params: { query } })),
    ({ gateId }) => gateId === gate.id,
  );
  return (
    <Panel title="What happened">
      <Loaded from={events}>
        {({ items }) => (
          <ol class="story">
            {items.map((event) => (
              <li key={event.id}>
                <TimeOfDay at={event.at} />
                <span>
                  <Visible text={told(event, gate)} />
                </span>
              </li>
            ))}
          </ol>
        )}
      </Loaded>
    </Panel>
  );
}

function told({ type, actor, data }: AuditEvent, gate: Gate): string {
  const field = (name: string): string => (typeof data[name] === 'string' ? data[name] : '');
  const review = gate.reviews.find(({ id }) => id === data.reviewId);
  const adapter = review?.adapter ?? actor;
  switch (type) {
    case 'gate.opened':
      return `${actor} opened the gate.`;
    case 'review.started':
      return `${adapter} began to review it.`;
    case 'review.evidence':
      return `${adapter} asked for ${field('kind')}: ${spaced(field('outcome'))}.`;
    case 'review.assessed':
      return `${adapter} recommended: ${spaced(field('recommendation'))}.`;
    case 'review.ended':
      return `The review by ${adapter} ended: ${review ? REVIEW_STATUSES[review.status].text.toLowerCase() : spaced(field('status'))}.`;
    case 'gate.needs_human':
      return `It was left to a human. ${causeOf({ ...gate, needsHuman: true, needsHumanReason: field('reason') })}`;
    case 'gate.resolved':
      return `${outcomeOf(gate)}. ${field('reason')}`;
    case 'gate.host_answered':
      return `The agent's host ${gate.hostAnswer === 'allowed' ? 'ran' : 'did not run'} the call.`;
    case 'rule.created':
      return `${actor} stored a rule for it.`;
    default:
      return `${spaced(type.replace('.', ' '))}, by ${actor}.`;
  }
}
