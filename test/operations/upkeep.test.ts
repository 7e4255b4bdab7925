import { readFileSync } from 'node:fs';
import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test, vi } from 'vitest';
import { verifySignature } from '../../src/lib/signature.js';
import { countDeliveries } from '../../src/store/outbox.js';
import { findRegistration } from '../../src/store/registrations.js';
import { prune } from '../../src/store/retention.js';
import { UNEARNED } from '../http/transcripts.js';
import { onBothDatabases } from '../support/databases.js';
import { gateBody, startTestService } from '../support/service.js';
import { startRecorder } from './recorder.js';

const DAY = 86_400_000;

onBothDatabases('upkeep', (database) => {
  async function start() {
    const location = await database.create();
    const time = { ahead: 0 };
    const config = { ...('url' in location && { databaseUrl: location.url }), limits: { sessionIdleMs: 100 * DAY } };
    const proofgate = await startTestService({ config, clock: () => Date.now() + time.ahead });
    onTestFinished(() => proofgate.close());
    const { admin } = proofgate;
    const session = (await admin.post('/v1/sessions', { profile: 'default' })).body;
    const open = async (command?: string) =>
      (await admin.post(`/v1/sessions/${session.id}/gates`, gateBody(command, { timeoutMs: 7 * DAY }))).body;
    const drained = () =>
      vi.waitFor(async () => expect(await countDeliveries(proofgate.service.store.read)).toBe(0), 20_000);
    return { proofgate, admin, time, open, drained };
  }

  test('a webhook hears, signed and masked, of what it asked for', async () => {
    const { admin, open, drained } = await start();
    const [both, verdicts] = [await startRecorder(), await startRecorder()];
    const { secret } = (await admin.put('/v1/webhooks/both', { url: both.url })).body;
    await admin.put('/v1/webhooks/verdicts', { url: verdicts.url, events: ['verdict.flagged'] });

    const gate = await open('deploy --token hunter2hunter2');
    const call = await both.next();
    expect(new Webhook(secret).verify(call.text, call.headers)).toMatchObject({
      type: 'gate.needs_human',
      data: { gateId: gate.id, command: 'deploy --token [masked]' },
    });
    expect(call.text).not.toContain('hunter2');

    const { id } = (await admin.post('/false-green', UNEARNED)).body;
    expect((await both.next()).body).toMatchObject({
      type: 'verdict.flagged',
      data: { verdictId: id, codes: ['FALSE_GREEN_TESTS'] },
    });
    await drained();
    expect(verdicts.calls.map(({ body }) => body.type)).toEqual(['verdict.flagged']);
  });

  test("Slack's form keeps a command as text", async () => {
    const { admin, open } = await start();
    const slack = await startRecorder();
    await admin.put('/v1/webhooks/slack', { url: slack.url, format: 'slack' });
    await open('echo <!channel> &\nApproved');
    expect((await slack.next()).body.text).toContain('echo &lt;!channel&gt; &amp;\\nApproved');
  });

  test('a notification is sent again after a restart, under the same id, while a hanging webhook delays no other', async () => {
    const { proofgate, admin, time, open } = await start();
    let isUp = false;
    const [hanging, flaky] = [await startRecorder(() => undefined), await startRecorder(() => (isUp ? 204 : 500))];
    await admin.put('/v1/webhooks/a', { url: hanging.url, timeoutMs: 600_000 });
    await admin.put('/v1/webhooks/b', { url: flaky.url });
    await open();
    const first = await flaky.next();
    await proofgate.restart();
    isUp = true;
    const failures = flaky.calls.length;
    time.ahead += 3_600_000;
    await vi.waitUntil(() => flaky.calls.length > failures, 20_000);
    expect(flaky.calls.at(-1)?.headers['webhook-id']).toBe(first.headers['webhook-id']);
  });

  test('a notification is given up after days, and the audit log says so', async () => {
    const { proofgate, admin, time, open, drained } = await start();
    const down = await startRecorder(() => 500);
    await admin.put('/v1/webhooks/down', { url: down.url });
    await open();
    for (let attempt = 1; attempt < 13; attempt++) {
      await vi.waitUntil(
        () => {
          time.ahead += Math.max(600_000, (attempt - 7) * 3 * 3_600_000);
          return down.calls.length > attempt;
        },
        { timeout: 20_000, interval: 30 },
      );
    }
    await drained();
    expect(down.calls).toHaveLength(13);
    expect(time.ahead).toBeGreaterThan(2.9 * DAY);
    expect((await proofgate.admin.get('/v1/audit?type=webhook.abandoned')).body.items).toMatchObject([
      { data: { webhook: 'down', attempts: 13 } },
    ]);
  });

  test('any 2xx is a delivery, however long its body', async () => {
    const { admin, open, drained } = await start();
    const wordy = await startRecorder(() => 202, { reply: 'x'.repeat(3_000_000) });
    await admin.put('/v1/webhooks/wordy', { url: wordy.url });
    await open();
    await drained();
    expect(wordy.calls).toHaveLength(1);
  });

  test('410 disables a webhook, visibly, until it is saved again', async () => {
    const { admin, open, drained } = await start();
    const gone = await startRecorder((count) => (count === 1 ? 410 : 200));
    await admin.put('/v1/webhooks/gone', { url: gone.url });
    await open();
    await drained();
    expect((await admin.get('/v1/webhooks/gone')).body).toMatchObject({
      disabled: true,
      disabledAt: expect.any(String),
    });
    expect((await admin.get('/v1/audit?type=webhook.disabled')).body.items).toMatchObject([{ data: { dropped: 1 } }]);
    expect((await admin.get('/metrics')).text).toContain('proofgate_webhooks_disabled 1');
    await open();
    expect((await admin.put('/v1/webhooks/gone', { url: gone.url })).body.disabled).toBe(false);
    const later = await open();
    await drained();
    expect(gone.calls.slice(1).map(({ body }) => body.data.gateId)).toEqual([later.id]);
  });

  test('Retry-After holds back all that is for a webhook, and its queue ends with it', async () => {
    const { proofgate, admin, time, open, drained } = await start();
    const busy = await startRecorder(() => 429, { headers: { 'retry-after': '7200' } });
    const [witness, successor] = [await startRecorder(), await startRecorder()];
    await admin.put('/v1/webhooks/busy', { url: busy.url });
    await admin.put('/v1/webhooks/witness', { url: witness.url });
    await open();
    const paused = () => findRegistration(proofgate.service.store.read, 'webhook', 'busy');
    await expect.poll(async () => (await paused())?.resumeAt, { timeout: 20_000 }).toBeTruthy();
    time.ahead = 3_600_000;
    await open();
    await vi.waitUntil(() => witness.calls.length === 2, 20_000);
    expect(busy.calls).toHaveLength(1);
    time.ahead = 7_300_000;
    await vi.waitUntil(() => busy.calls.length === 3, 20_000);

    await admin.delete('/v1/webhooks/busy');
    await admin.put('/v1/webhooks/busy', { url: successor.url });
    await drained();
    expect(successor.calls).toEqual([]);
  });

  test.each(['webhook', 'adapter'])("after a rotation, a %s's calls carry both signatures for a time", async (kind) => {
    const { admin, time } = await start();
    const peer = await startRecorder();
    const path = `/v1/${kind}s/peer`;
    const old = (await admin.put(path, { url: peer.url, ...(kind === 'adapter' && { revision: 1 }) })).body.secret;
    await admin.put('/v1/profiles/p', kind === 'adapter' ? { adapters: ['peer'], securityCeiling: 'any' } : {});
    const session = (await admin.post('/v1/sessions', { profile: 'p' })).body;
    const { secret } = (await admin.post(`${path}/rotate`, { graceMs: 600_000 })).body;
    async function acceptedBy() {
      await admin.post(`/v1/sessions/${session.id}/gates`, gateBody());
      const { headers, text } = await peer.next();
      return Promise.all([old, secret].map((each) => verifySignature(each, headers, text)));
    }
    expect(await acceptedBy()).toEqual([true, true]);
    time.ahead = 600_000;
    expect(await acceptedBy()).toEqual([false, true]);
    expect((await admin.get(path)).text).not.toContain('whsec_');
  });

  test('retention removes what is old or too much, and never an open gate', async () => {
    const { proofgate, admin, time, open } = await start();
    const ids = async (list: string) => (await admin.get(`/v1/${list}`)).body.items.map(({ id }) => id);
    const deny = async () => (await admin.post(`/v1/gates/${(await open()).id}/response`, { action: 'deny' })).body.id;
    const stillOpen = (await open()).id;
    await deny();
    await admin.post('/false-green', UNEARNED);
    await admin.delete(`/v1/sessions/${(await admin.post('/v1/sessions', { profile: 'default' })).body.id}`);
    time.ahead = 2 * DAY;
    const recent = [await deny(), await deny()];

    await prune(proofgate.service.store, { days: 1, rows: 100 });
    expect(await ids('gates')).toEqual([recent[1], recent[0], stillOpen]);
    expect(await ids('verdicts')).toEqual([]);
    expect(await ids('sessions')).toHaveLength(1);
    expect(await ids('audit?type=session.created')).toEqual([]);

    await prune(proofgate.service.store, { days: 1, rows: 1 });
    expect(await ids('gates')).toEqual([recent[1], stillOpen]);
    expect(await ids(`audit?gate=${stillOpen}`)).toHaveLength(2);
    expect(await ids('audit')).toHaveLength(3);
  });

  test('metrics count gates and verdicts, and hold every series that the Grafana dashboard plots', async () => {
    const { admin, open } = await start();
    await open();
    await admin.post(`/v1/gates/${(await open()).id}/response`, { action: 'approve' });
    await admin.post('/false-green', UNEARNED);
    const { text } = await admin.get('/metrics');
    expect(text.split('\n')).toEqual(
      expect.arrayContaining([
        'proofgate_gates_open 1',
        'proofgate_gates_resolved_total{outcome="approved",source="human"} 1',
        'proofgate_gate_time_to_answer_seconds_count{source="human"} 1',
        'proofgate_verdict_flags_total{code="FALSE_GREEN_TESTS"} 1',
      ]),
    );
    const plotted = readFileSync('examples/grafana-dashboard.json', 'utf8').match(/proofgate_\w+/g) ?? [];
    expect(plotted.length).toBeGreaterThan(8);
    for (const series of plotted) expect(text).toContain(series);
  });
});
