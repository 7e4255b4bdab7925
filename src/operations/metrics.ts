import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Verdict } from '../contract/verdicts.js';
import type { NewEvent } from '../store/events.js';
import { countOpenGates } from '../store/gates.js';
import { countDeliveries, countDisabledWebhooks } from '../store/outbox.js';
import { countRunningReviews } from '../store/reviews.js';
import type { Store } from '../store/store.js';

export interface Metrics {
  contentType: string;
  render(): Promise<string>;
  countVerdict(verdict: Verdict): void;
  countError(code: string): void;
}

// These describe the process, so services that share one share them.
let processMetrics: Registry | undefined;

/** Counters are this process's own, and gauges are the whole database's. No label holds a caller's text. */
export function createMetrics(store: Store): Metrics {
  const registry = new Registry();
  const registers = [registry];
  const counter = (name: string, help: string, ...labelNames: string[]): Counter =>
    new Counter({ name: `proofgate_${name}_total`, help, labelNames, registers });
  const gauge = (name: string, help: string): Gauge => new Gauge({ name: `proofgate_${name}`, help, registers });

  const opened = counter('gates_opened', 'Gates opened.');
  const resolved = counter('gates_resolved', 'Gates resolved, by outcome and source.', 'outcome', 'source');
  const reviews = counter('reviews', 'Reviews ended, by adapter and status.', 'adapter', 'status');
  const verdicts = counter('verdicts', 'Verdicts given, by verdict and policy.', 'verdict', 'policy');
  const codes = counter('verdict_flags', 'Flagged verdicts, by code.', 'code');
  const errors = counter('http_errors', 'Error replies, by code.', 'code');
  const waits = new Histogram({
    name: 'proofgate_gate_time_to_answer_seconds',
    help: 'From the opening of a gate to its resolution, by source.',
    labelNames: ['source'],
    buckets: [0.05, 0.25, 1, 5, 15, 30, 60, 120, 300, 900],
    registers,
  });
  const open = gauge('gates_open', 'Open gates.');
  const needing = gauge('gates_needing_human', 'Open gates that no review can still approve.');
  const running = gauge('reviews_running', 'Running reviews.');
  const queued = gauge('notifications_queued', 'Notifications that a webhook has not taken yet.');
  const disabled = gauge(
    'webhooks_disabled',
    'Webhooks that answered 410, and get nothing until they are saved again.',
  );

  function observe({ type, data }: NewEvent): void {
    if (type === 'gate.opened') opened.inc();
    if (type === 'review.ended') reviews.inc({ adapter: String(data.adapter), status: String(data.status) });
    if (type !== 'gate.resolved') return;
    const source = String(data.source);
    resolved.inc({ outcome: String(data.state), source });
    waits.observe({ source }, Number(data.waitedMs) / 1000);
  }
  store.signals.on('committed', (events) => events.forEach(observe));

  if (!processMetrics) {
    processMetrics = new Registry();
    collectDefaultMetrics({ register: processMetrics, prefix: 'proofgate_' });
  }
  const all = Registry.merge([registry, processMetrics]);

  return {
    contentType: all.contentType,
    async render() {
      const counts = await countOpenGates(store.read);
      open.set(counts.open);
      needing.set(counts.needsHuman);
      running.set(await countRunningReviews(store.read));
      queued.set(await countDeliveries(store.scan));
      disabled.set(await countDisabledWebhooks(store.read));
      return all.metrics();
    },
    countVerdict({ verdict, policy, violations }) {
      verdicts.inc({ verdict, policy });
      for (const code of new Set(violations.map((violation) => violation.code))) codes.inc({ code });
    },
    countError: (code) => errors.inc({ code }),
  };
}
