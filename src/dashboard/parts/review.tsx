import type { VNode } from 'preact';
import type { Review } from '../../contract/reviews.js';
import { counted, duration, REVIEW_STATUSES, spaced, type Tone } from '../words.js';
import { Badge, Facts, Panel } from './basics.js';
import { Visible } from './text.js';

const OUTCOME_TONES: Record<string, Tone> = { ok: 'good', pending: 'info' };

export function ReviewPanel({ review }: { review: Review }): VNode {
  const { adapter, status, reason, assessment, evidence, startedAt, endedAt, usage } = review;
  const rationale = assessment?.rationale;
  return (
    <Panel title={`Review by ${adapter}`} aside={<Badge {...REVIEW_STATUSES[status]} />}>
      {reason && status !== 'allowed' && (
        <p>
          <span class="strong">Why it did not approve. </span>
          <Visible text={reason} />
        </p>
      )}
      {rationale && !reason?.includes(rationale) && (
        <blockquote>
          <Visible text={rationale} />
        </blockquote>
      )}
      <Facts
        facts={{
          Recommendation: assessment && spaced(assessment.recommendation),
          Risk: assessment?.risk,
          Authorization: assessment?.authorization,
          Categories: assessment?.categories?.map(spaced).join(', '),
          Took: endedAt && duration(Date.parse(endedAt) - Date.parse(startedAt)),
          Model: usage && `${counted(usage.inputTokens + usage.outputTokens, 'token')}, ${duration(usage.modelMs)}`,
          Revision: <Visible text={review.adapterRevision} />,
        }}
      />
      <h3>Evidence requests</h3>
      {evidence.length === 0 ? (
        <p class="muted">It asked for none.</p>
      ) : (
        <ol class="evidence">
          {evidence.map(({ kind, args, outcome }) => (
            <li>
              <code>
                <Visible text={kind} />{' '}
                <span class="muted">
                  <Visible text={args === '{}' ? '' : args} />
                </span>
              </code>
              <Badge text={spaced(outcome)} tone={OUTCOME_TONES[outcome] ?? 'warn'} />
            </li>
          ))}
        </ol>
      )}
    </Panel>
  );
}
