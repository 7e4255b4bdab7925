import type { Notification } from '../contract/calls.js';
import { timestamp } from '../contract/common.js';
import { printable } from '../lib/printable.js';
import { subjectOf } from '../permission/gates/subject.js';
import { findGate } from '../store/gates.js';
import type { Delivery } from '../store/outbox.js';
import type { Sql } from '../store/sql.js';

/** What a webhook is told, or undefined for a gate that its owner has taken back, which nobody need look at. */
export async function notificationOf(
  sql: Sql,
  { event, createdAt }: Delivery,
  serviceUrl: string,
): Promise<Notification | undefined> {
  const at = timestamp(createdAt);
  if (event.type === 'verdict.flagged') {
    const url = `${serviceUrl}/#/verdicts/${String(event.data.verdictId)}`;
    return { type: event.type, timestamp: at, data: { ...event.data, url } };
  }
  const gate = await findGate(sql, event.gateId ?? '');
  if (!gate || gate.state === 'cancelled') return undefined;
  const { id: gateId, sessionId, state } = gate;
  const about = { gateId, sessionId, state, ...subjectOf(gate.request), reason: event.data.reason };
  const data = { ...about, expiresAt: timestamp(gate.expiresAt), url: `${serviceUrl}/#/gates/${gateId}` };
  return { type: 'gate.needs_human', timestamp: at, data };
}

/** The body that Slack's incoming webhooks take. A command can hold no mention, link markup or line of its own. */
export function slackMessage({ type, data }: Notification): object {
  const lines =
    type === 'gate.needs_human'
      ? [`A gate needs a human: ${String(data.summary)}`, data.command, data.reason, data.url]
      : [`A verdict was flagged: ${String(data.codes)}`, data.quote, data.evidence, data.url];
  const text = lines
    .filter((line) => typeof line === 'string')
    .map(printable)
    .join('\n')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
  return { text, mrkdwn: false, unfurl_links: false };
}
