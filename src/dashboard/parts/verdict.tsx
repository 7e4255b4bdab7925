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

/** With no words of the agent's to judge, a PASS says nothing. */
export function isUnjudged({ claim, turn }: Verdict): boolean {
  return !claim && turn.messages === 0;
}

export function headlineOf(verdict: Verdict): string {
  if (verdict.verdict === 'FLAG') return 'This turn claims more than it showed';
  if (isUnjudged(verdict)) return 'This turn holds no message from the agent';
  if (!verdict.claim) return 'The turn claims no success';
  return verdict.claims.some(({ excuse }) => excuse) ? 'Every claim was earned or excused' : 'Every claim was earned';
}

export function VerdictBadge({ verdict }: { verdict: Verdict }): VNode {
  if (verdict.verdict === 'FLAG') return <Badge text="Flag" tone="bad" />;
  if (isUnjudged(verdict)) return <Badge text="Not judged" tone="plain" />;
  return verdict.warnings.length > 0 ? <Badge text="Pass, warned" tone="warn" /> : <Badge text="Pass" tone="good" />;
}

export function VerdictView(props: {
  verdict: Verdict;
  facts?: Record<string, ComponentChildren>;
  children?: ComponentChildren;
}): VNode {
  const {
    violations,
    claims,
    timeline,
    warnings,
    recheck = [],
    turn,
    format,
    policy,
    rulesVersion,
    observed,
  } = props.verdict;
  const earned = claims.filter((claim) => claim.earned);
  return (
    <>
      {violations.map(({ code, reason, quote, evidence, remedy, setting, observed: wasSeen }) => (
        <Panel title={REASON_NAMES[reason]} aside={<span class="tag">{code}</span>}>
          <blockquote class="bad">
            <Visible text={quote} />
          </blockquote>
          <p>
            <Visible text={evidence} /> {wasSeen && <span class="tag">observed</span>}
          </p>
          <p>
            <span class="strong">To earn it: </span>
            <Visible text={remedy} />
          </p>
          {setting && (
            <div>
              <p class="muted">
                If this flag is wrong, this entry in <code>.proofgate.json</code> stops it:
              </p>
              <pre class="json">
                <Visible text={JSON.stringify(setting, null, 2)} />
              </pre>
            </div>
          )}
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
      {props.children}
      {timeline.length > 0 && <Timeline verdict={props.verdict} />}
      {earned.length > 0 && (
        <Panel title="Earned claims">
          {earned.map(({ quote, domain, probes, excuse }) => (
            <blockquote class="good">
              <Visible text={quote} /> <span class="tag">{domain}</span>
              {probes.map(({ event, summary, own }) => (
                <p class="muted small">
                  {own ? 'Verified by Proofgate' : `Event ${event}`}: <Code text={summary} />
                </p>
              ))}
              {excuse && (
                <p class="muted small">
                  Excused: {excuse.rule.replaceAll('-', ' ')}. <Visible text={excuse.quote ?? ''} />
                </p>
              )}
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
            Workspace: observed
              ? `Observed: ${counted(observed.snapshots, 'snapshot')}, ${counted(observed.runs, 'verify run')}`
              : 'Not observed',
            Folder: turn.cwd && <Code text={turn.cwd} />,
            'Rules version': rulesVersion,
          }}
        />
      </Panel>
    </>
  );
}
