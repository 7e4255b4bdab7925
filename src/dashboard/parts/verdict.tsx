import type { ComponentChildren, VNode } from 'preact';
import type { Verdict } from '../../contract/verdicts.js';
import { counted, type Label, REASON_NAMES } from '../words.js';
import { Badge, Facts, Panel } from './basics.js';
import { Icon } from './icons.js';
import { Code, Visible } from './text.js';
import { Timeline } from './timeline.js';

const RECHECKS = {
  confirmed: { text: 'Confirmed', tone: 'good' },
  changed: { text: 'Changed', tone: 'bad' },
  not_rechecked: { text: 'Not rechecked', tone: 'plain' },
} satisfies Record<string, Label>;

export function headlineOf({ verdict, claim }: Verdict): string {
  if (verdict === 'FLAG') return 'This turn claims more than it showed';
  return claim ? 'Every claim was earned' : 'The turn claims no success';
}

export function VerdictBadge({ verdict }: { verdict: Verdict }): VNode {
  return verdict.verdict === 'FLAG' ? <Badge text="Flag" tone="bad" /> : <Badge text="Pass" tone="good" />;
}

export function VerdictView(props: { verdict: Verdict; facts?: Record<string, ComponentChildren> }): VNode {
  const { violations, claims, timeline, warnings, recheck = [], turn, format, policy, rulesVersion } = props.verdict;
  const earned = claims.filter((claim) => claim.earned);
  return (
    <>
      {violations.map(({ code, reason, quote, evidence, remedy }) => (
        <Panel title={REASON_NAMES[reason]} aside={<span class="tag">{code}</span>}>
          <blockquote class="bad">
            <Visible text={quote} />
          </blockquote>
          <p>
            <Visible text={evidence} />
          </p>
          <p>
            <span class="strong">To earn it: </span>
            <Visible text={remedy} />
          </p>
        </Panel>
      ))}
      {warnings.map((warning) => (
        <div class="notice warn">
          <Icon name="alert" />
          <p>
            <Visible text={warning} />
          </p>
        </div>
      ))}
      {timeline.length > 0 && <Timeline verdict={props.verdict} />}
      {earned.length > 0 && (
        <Panel title="Earned claims">
          {earned.map(({ quote, domain, probes }) => (
            <blockquote class="good">
              <Visible text={quote} /> <span class="tag">{domain}</span>
              {probes.map(({ event, summary }) => (
                <p class="muted small">
                  Event {event}: <Code text={summary} />
                </p>
              ))}
            </blockquote>
          ))}
        </Panel>
      )}
      {recheck.length > 0 && (
        <Panel title="Live recheck">
          <ul class="evidence">
            {recheck.map(({ target, status, detail }) => (
              <li>
                <span>
                  <Code text={target} /> <Visible text={detail} />
                </span>
                <Badge {...RECHECKS[status]} />
              </li>
            ))}
          </ul>
        </Panel>
      )}
      <Panel title="Details">
        <Facts
          facts={{
            ...props.facts,
            Format: format,
            Policy: policy,
            Read: `${counted(turn.messages, 'message')}, ${counted(turn.calls, 'tool call')}`,
            Folder: turn.cwd && <Code text={turn.cwd} />,
            'Rules version': rulesVersion,
          }}
        />
      </Panel>
    </>
  );
}
