import type { Logger } from 'pino';
import { SERVICE } from '../contract/log.js';
import { withDeadline } from '../lib/deadline.js';
import type { Outbound, Receipt } from '../lib/outbound/index.js';
import { signingSecrets } from '../lib/signature.js';
import {
  type Delivery,
  deleteDelivery,
  disableWebhook,
  hasDueDelivery,
  leaseDeliveries,
  pauseWebhook,
  postponeDelivery,
} from '../store/outbox.js';
import { findRegistration, listRegistrations, type Registration } from '../store/registrations.js';
import type { Store, Transaction } from '../store/store.js';
import { notificationOf, slackMessage } from './notifications.js';

type Webhook = Registration<'webhook'>;

const HOUR_S = 3600;
// About three days in all.
const RETRY_AFTER_S = [1, 5, 30, 120, 600, 1800, ...[1, 3, 6, 12, 24, 24].map((hours) => hours * HOUR_S)];
// So that what failed together does not all come back together.
const JITTER = 0.2;
const LONGEST_PAUSE_MS = 24 * HOUR_S * 1000;
const GONE = 410;
const DEFAULT_TIMEOUT_MS = 10_000;
const LEASE_SLACK_MS = 5000;
const AT_ONCE = 16;

/** Sends queued notifications, at least once each. Every webhook has its own lane, so one that hangs delays no other. */
export class Outbox {
  readonly #lanes = new Map<string, Promise<void>>();

  constructor(
    private readonly store: Store,
    private readonly outbound: Outbound,
    private readonly log: Logger,
    private readonly serviceUrl: () => string,
  ) {}

  async startDue(signal: AbortSignal): Promise<void> {
    for (const webhook of await listRegistrations(this.store.read, 'webhook')) {
      const { name } = webhook;
      const now = this.store.now();
      if (this.#lanes.has(name) || isPaused(webhook, now) || !(await hasDueDelivery(this.store.read, name, now)))
        continue;
      const lane = this.#sendDue(name, signal)
        .catch((error: unknown) => this.log.error({ err: error, webhook: name }, 'Notifications could not be sent'))
        .finally(() => this.#lanes.delete(name));
      this.#lanes.set(name, lane);
    }
  }

  async idle(): Promise<void> {
    await Promise.all(this.#lanes.values());
  }

  async #sendDue(name: string, stopped: AbortSignal): Promise<void> {
    while (!stopped.aborted) {
      const { webhook, batch } = await this.store.write((tx) => lease(tx, name), keyOf(name));
      if (!webhook) return;
      const { timeoutMs = DEFAULT_TIMEOUT_MS } = webhook.definition;
      await Promise.all(
        batch.map(async (delivery) => {
          const receipt = await withDeadline(timeoutMs, stopped, (signal) => this.#send(webhook, delivery, signal));
          const isDisabled = await this.store.write((tx) => conclude(tx, webhook, delivery, receipt), keyOf(name));
          if (isDisabled)
            this.log.warn({ webhook: name }, 'A webhook answered 410, and is disabled until it is saved again');
        }),
      );
      if (batch.length < AT_ONCE) return;
    }
  }

  async #send(webhook: Webhook, delivery: Delivery, signal: AbortSignal): Promise<Receipt> {
    const { url, events, format } = webhook.definition;
    const notification = await notificationOf(this.store.read, delivery, this.serviceUrl());
    if (!notification || events?.includes(notification.type) === false) return {};
    const body = format === 'slack' ? slackMessage(notification) : notification;
    const id = `msg_${delivery.createdAt}_${delivery.id}`;
    return this.outbound.deliver({ url, secret: signingSecrets(webhook, this.store.now()), id, body, signal });
  }
}

function keyOf(name: string): string {
  return `webhook ${name}`;
}

function isPaused({ resumeAt }: Webhook, now: number): boolean {
  return now < (resumeAt ?? 0);
}

/** The webhook is read with its rows, so that they go to the URL that it has now. */
async function lease(tx: Transaction, name: string): Promise<{ webhook?: Webhook; batch: Delivery[] }> {
  const webhook = await findRegistration(tx, 'webhook', name);
  if (!webhook || isPaused(webhook, tx.now)) return { batch: [] };
  const until = tx.now + (webhook.definition.timeoutMs ?? DEFAULT_TIMEOUT_MS) + LEASE_SLACK_MS;
  return { webhook, batch: await leaseDeliveries(tx, name, until, AT_ONCE) };
}

/** True when this reply disabled the webhook. */
async function conclude(tx: Transaction, webhook: Webhook, delivery: Delivery, receipt: Receipt): Promise<boolean> {
  const { id, attempts, event } = delivery;
  const { status, failure, retryAfterMs } = receipt;
  const dropped = status === GONE ? await disableWebhook(tx, webhook) : undefined;
  if (dropped !== undefined) {
    tx.record({ type: 'webhook.disabled', actor: SERVICE, data: { webhook: webhook.name, reason: failure, dropped } });
    return true;
  }
  if (retryAfterMs) pauseWebhook(tx, webhook, tx.now + Math.ceil(Math.min(retryAfterMs, LONGEST_PAUSE_MS)));
  const delay = RETRY_AFTER_S[attempts - 1];
  if (failure !== undefined && delay !== undefined) {
    postponeDelivery(tx, id, tx.now + Math.round(delay * 1000 * (1 + JITTER * Math.random())));
    return false;
  }
  deleteDelivery(tx, id);
  if (failure !== undefined) {
    const data = { webhook: webhook.name, event: event.type, attempts, reason: failure };
    tx.record({ type: 'webhook.abandoned', actor: SERVICE, gateId: event.gateId, data });
  }
  return false;
}
