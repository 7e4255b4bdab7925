import type { Logger } from 'pino';
import { SERVICE } from '../contract/log.js';
import { withDeadline } from '../lib/deadline.js';
import type { Outbound } from '../lib/outbound/index.js';
import { type Delivery, deleteDelivery, hasDueDelivery, leaseDeliveries, postponeDelivery } from '../store/outbox.js';
import { listRegistrations, type Registration } from '../store/registrations.js';
import type { Store } from '../store/store.js';
import { notificationOf, slackMessage } from './notifications.js';

type Webhook = Registration<'webhook'>;

const RETRY_AFTER_MS = [1, 5, 30, 120, 600, 1800, 3600, 10_800].map((seconds) => seconds * 1000);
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
      if (this.#lanes.has(name) || !(await hasDueDelivery(this.store.read, name, this.store.now()))) continue;
      const lane = this.#sendBatch(webhook, signal)
        .catch((error: unknown) => this.log.error({ err: error, webhook: name }, 'Notifications could not be sent'))
        .finally(() => this.#lanes.delete(name));
      this.#lanes.set(name, lane);
    }
  }

  async idle(): Promise<void> {
    await Promise.all(this.#lanes.values());
  }

  async #sendBatch(webhook: Webhook, stopped: AbortSignal): Promise<void> {
    const { timeoutMs = DEFAULT_TIMEOUT_MS } = webhook.definition;
    const batch = await this.store.write((tx) =>
      leaseDeliveries(tx, webhook.name, tx.now, tx.now + timeoutMs + LEASE_SLACK_MS, AT_ONCE),
    );
    await Promise.all(
      batch.map(async (delivery) => {
        const failure = await withDeadline(timeoutMs, stopped, (signal) => this.#send(webhook, delivery, signal));
        await this.#conclude(delivery, failure);
      }),
    );
  }

  /** Gives why it failed, or undefined when nothing is left to send. */
  async #send({ definition, secret }: Webhook, delivery: Delivery, signal: AbortSignal): Promise<string | undefined> {
    const notification = await notificationOf(this.store.read, delivery, this.serviceUrl());
    if (!notification || definition.events?.includes(notification.type) === false) return undefined;
    const body = definition.format === 'slack' ? slackMessage(notification) : notification;
    const id = `msg_${delivery.createdAt}_${delivery.id}`;
    const call = { url: definition.url, secret: secret ?? '', id, body, signal };
    const { status = 0, failure } = await this.outbound.post(call);
    return status >= 200 && status < 300 ? undefined : failure;
  }

  #conclude({ id, webhook, attempts, event }: Delivery, failure: string | undefined): Promise<void> {
    const delay = RETRY_AFTER_MS[attempts - 1];
    return this.store.write((tx) => {
      if (failure === undefined) return deleteDelivery(tx, id);
      if (delay !== undefined) return postponeDelivery(tx, id, tx.now + delay);
      const data = { webhook, event: event.type, attempts, reason: failure };
      tx.record({ type: 'webhook.abandoned', actor: SERVICE, gateId: event.gateId, data });
      return deleteDelivery(tx, id);
    });
  }
}
