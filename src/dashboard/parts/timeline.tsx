import type { VNode } from 'preact';
import type { Verdict } from '../../contract/verdicts.js';
import { type Step, stepsOf } from '../timeline-steps.js';
import { counted } from '../words.js';
import { Badge, Panel } from './basics.js';
import { Visible } from './text.js';

const LANES = {
  change: { name: 'Changes', y: 42, shape: 'M-6-6h12v12h-12z' },
  probe: { name: 'Probes', y: 74, shape: 'M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0' },
  claim: { name: 'Claims', y: 106, shape: 'M0-9l9 9-9 9-9-9z' },
};
const MOST_NUMBERED = 16;

export function Timeline({ verdict }: { verdict: Verdict }): VNode {
  const steps = stepsOf(verdict);
  return (
    <Panel title="Timeline" aside={<span class="muted small">By event, within the turn</span>}>
      <Lanes steps={steps} />
      <ol class="steps">
        {steps.map(({ event, kind, summary, label, stale, omittedBefore, observed, own }) => (
          <>
            {omittedBefore && <li class="cut">{counted(omittedBefore, 'step')} left out here</li>}
            <li class={stale ? 'stale' : undefined}>
              <span class="muted">{event}</span>
              <span>
                <Badge {...label} />
              </span>
              <span class={kind === 'claim' ? 'strong' : 'mono'}>
                <Visible text={summary} />{' '}
                {(own ?? observed) && <span class="tag">{own ? 'run by Proofgate' : 'observed'}</span>}
              </span>
            </li>
          </>
        ))}
      </ol>
    </Panel>
  );
}

/** The list below it says the same in words, so screen readers skip the drawing. */
function Lanes({ steps }: { steps: Step[] }): VNode {
  const xOf = (index: number): number => ((index + 0.5) / steps.length) * 100;
  const staleFrom = steps.findIndex(({ stale, kind }) => stale && kind === 'change');
  const staleAt = (staleFrom / steps.length) * 100;
  return (
    <div class="lanes" aria-hidden="true">
      <svg width="100%" height={148}>
        {staleFrom >= 0 && (
          <g class="stale-span">
            <rect x={`${staleAt}%`} width={`${100 - staleAt}%`} y={0} height={124} rx={6} />
            <text x="100%" dx={-8} y={18} text-anchor="end">
              Not probed since
            </text>
          </g>
        )}
        {Object.values(LANES).map(({ name, y }) => (
          <g key={name}>
            <line class="grid" x1={0} x2="100%" y1={y} y2={y} />
            <text x={-10} y={y + 4} text-anchor="end">
              {name}
            </text>
          </g>
        ))}
        {steps.map(({ event, kind, label, stale }, index) => (
          <svg x={`${xOf(index)}%`}>
            <path class={`mark ${label.tone}`} d={LANES[kind].shape} transform={`translate(0 ${LANES[kind].y})`} />
            {(stale || steps.length <= MOST_NUMBERED) && (
              <text y={142} text-anchor="middle">
                {event}
              </text>
            )}
          </svg>
        ))}
      </svg>
    </div>
  );
}
