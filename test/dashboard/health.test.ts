import { expect, test } from 'vitest';
import { startAdapter } from '../client/adapter-server.js';
import { startRecorder } from '../operations/recorder.js';
import { scratchFolder } from '../support/folders.js';
import { serveProofgate } from '../support/process.js';
import { ADMIN_TOKEN, callerAt, gateBody } from '../support/service.js';
import { armed, button, cardOf, sees, startScene, submitToken, useBrowser } from './browser.js';

useBrowser();

async function reviewedSession({ service, agent }) {
  return (await agent.post('/v1/sessions', { profile: 'reviewed', readRoot: service.root })).body.id;
}

test('a review shows its evidence and its objection, and health shows what follows from it', async () => {
  const scene = await startScene({ config: { limits: { breakerReviews: 1 } } });
  await startAdapter(scene.service, async ({ ask }) => {
    await ask('fs.stat', { path: 'build' });
    await ask('fs.read', { path: '.env' });
    return { recommendation: 'abstain' };
  });
  const session = await reviewedSession(scene);
  const page = await scene.signIn({ path: `gates/${await scene.open('rm -r build', {}, session)}` });
  const review = page.getByRole('region', { name: 'Review by careful' });
  await sees(review, 'Could not review');
  await sees(review, 'Why it did not approve');
  expect(await review.getByRole('listitem').allTextContents()).toEqual([
    'fs.stat {"path":"build"}ok',
    'fs.read {"path":".env"}access refused',
  ]);

  await page.getByRole('link', { name: 'Health' }).click();
  await sees(page.getByRole('region', { name: 'Adapters' }), 'Failing');
  await button(page, 'Resume').click();
  await sees(page, 'No session is paused');
});

test('a pause that runs out leaves the page', async () => {
  const scene = await startScene({ config: { limits: { breakerReviews: 1 } } });
  await startAdapter(scene.service, () => Promise.reject(new Error('broken')));
  await scene.open('make', {}, await reviewedSession(scene));
  const page = await scene.signIn({ path: 'health' });
  await page.clock.install();
  await page.reload();
  await button(page, 'Resume').waitFor();
  // Any reply would set the page's clock back by the service's.
  await page.route('**/*', () => {});
  await page.clock.fastForward('06:00');
  await sees(page, 'No session is paused');
});

test('an adapter that hangs is not answering, though people answer before its deadline', async () => {
  const past = { ms: 600_000 };
  const scene = await startScene({ clock: () => Date.now() - past.ms });
  await startAdapter(scene.service, () => new Promise(() => {}));
  const session = await reviewedSession(scene);
  for (let n = 0; n < 3; n++) {
    const id = await scene.open('make', {}, session);
    past.ms -= 30_000;
    await scene.answer(id, 'approve');
  }
  await sees(await scene.signIn({ path: 'health' }), 'Not answering');
});

test('a webhook that answered 410 shows as disabled', async () => {
  const { service, signIn, open } = await startScene();
  await service.admin.put('/v1/webhooks/chat', { url: (await startRecorder(() => 410)).url });
  await open('make');
  await sees(await signIn({ path: 'health' }), 'The webhook chat answered 410');
});

test('while the service is frozen an answer is sending, then unknown, and then told', async () => {
  const { url, child } = await serveProofgate(scratchFolder(), [], { PROOFGATE_ADMIN_TOKEN: ADMIN_TOKEN });
  const admin = callerAt(() => url, ADMIN_TOKEN);
  const session = (await admin.post('/v1/sessions', { profile: 'default' })).body.id;
  const { id } = (await admin.post(`/v1/sessions/${session}/gates`, gateBody())).body;
  const page = await (await startScene()).visit('', { url });
  await submitToken(page, ADMIN_TOKEN);
  await armed(page);

  child.kill('SIGSTOP');
  await button(page, 'Approve').click();
  await sees(cardOf(page, id), 'Sending');
  await sees(cardOf(page, id), 'Outcome unknown');
  expect(await page.getByRole('alert').allTextContents()).toEqual([expect.stringMatching(/^Offline/)]);
  child.kill('SIGCONT');
  await page.getByText('Live', { exact: true }).waitFor();
  await cardOf(page, id).getByText('Outcome unknown').waitFor({ state: 'detached' });
  const { state } = (await admin.get(`/v1/gates/${id}`)).body;
  await sees(cardOf(page, id), state === 'approved' ? 'Approved by' : 'Needs a human');
});
