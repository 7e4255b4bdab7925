import { afterAll, beforeAll, expect, test } from 'vitest';
import { personOf } from '../../src/access/oidc.js';
import { browse, startProvider } from '../support/oidc.js';
import { gateBody, startTestService, type TestService } from '../support/service.js';

const groups = {
  platform: { role: 'admin' },
  web: { role: 'operator', profiles: ['web'] },
  data: { role: 'operator', profiles: ['data'] },
  staff: { role: 'viewer' },
} as const;

let provider: Awaited<ReturnType<typeof startProvider>>;
let proofgate: TestService;
beforeAll(async () => {
  provider = await startProvider({
    lead: { email: 'lead@example.com', email_verified: true, groups: ['web', 'staff'] },
    guest: { email: 'guest@example.com', groups: ['visitors'] },
  });
  const config = { oidc: { ...provider.config, groups }, profiles: { web: {}, data: {} } };
  proofgate = await startTestService({ config, env: provider.env });
  provider.admit(proofgate.url);
});
afterAll(async () => {
  await proofgate.close();
  provider.close();
});

const isPage = (url: string) => url.includes('#/sign-in');
const isCallback = (url: string) => url.includes('/callback?');
const resultOf = ({ url }: { url: string }) => Object.fromEntries(new URLSearchParams(url.split('?')[1]));
const begin = async () => (await proofgate.as().get('/v1/sign-in')).body.oidc.url as string;

test("a person gets their groups' role and profiles, and the audit log names them", async () => {
  const { code } = resultOf(await browse(await begin(), 'lead', isPage));
  const { body: token } = await proofgate.as().post('/v1/sign-in', { code });
  expect(token).toMatchObject({ role: 'operator', name: 'lead@example.com', profiles: ['web'] });
  expect((await proofgate.as().post('/v1/sign-in', { code })).status).toBe(401);

  const statuses = [];
  for (const profile of ['data', 'web']) {
    const session = (await proofgate.admin.post('/v1/sessions', { profile })).body;
    const gate = (await proofgate.admin.post(`/v1/sessions/${session.id}/gates`, gateBody())).body;
    statuses.push(
      (await proofgate.as(token.token).post(`/v1/gates/${gate.id}/response`, { action: 'approve' })).status,
    );
  }
  expect(statuses).toEqual([404, 200]);
  expect((await proofgate.admin.get('/v1/audit?type=gate.resolved')).body.items).toMatchObject([
    { actor: 'lead@example.com' },
  ]);
  expect(proofgate.logLines.join('')).not.toContain(code);
});

test('a person in no listed group is told so, and gets no code', async () => {
  expect(resultOf(await browse(await begin(), 'guest', isPage))).toEqual({
    error: expect.stringContaining('guest@example.com is in no group'),
  });
});

test("the provider's answer works once, and only in the browser that asked", async () => {
  const { url, cookies } = await browse(await begin(), 'lead', isCallback);
  const other = await browse(await begin(), 'lead', (next) => next.startsWith(provider.issuer));
  const finish = async (jar: Map<string, string>) => resultOf(await browse(url, 'lead', isPage, new Map(jar)));
  expect(await finish(new Map())).toEqual({ error: expect.stringContaining('another browser') });
  expect(await finish(other.cookies)).toEqual({ error: expect.stringContaining('did not sign you in') });
  expect(await finish(cookies)).toEqual({ code: expect.any(String) });
  expect(await finish(cookies)).toEqual({ error: expect.stringContaining('invalid_grant') });
});

test.each([
  [{ groups: ['web', 'data'] }, { name: 'id-1', role: 'operator', profiles: ['web', 'data'] }],
  [{ groups: ['web', 'platform'] }, { name: 'id-1', role: 'admin', profiles: undefined }],
  [
    { groups: 'staff', email: 'a@example.com' },
    { name: 'a@example.com', role: 'viewer', profiles: undefined },
  ],
  [
    { groups: ['staff'], email: 'a@example.com', email_verified: false },
    { name: 'id-1', role: 'viewer', profiles: undefined },
  ],
])('the claims %j make %j', (claims, person) => {
  const settings = { groups: structuredClone(groups) as never, groupsClaim: 'groups', nameClaim: 'email' };
  expect(personOf({ sub: 'id-1', ...claims }, settings)).toEqual(person);
});

test('faults in the settings stop the start, and each is named', async () => {
  const oidc = {
    ...provider.config,
    issuer: 'http://idp.example',
    groups: { all: { role: 'admin', profiles: ['web'] } },
  };
  await expect(startTestService({ config: { oidc } })).rejects.toThrow(
    /must be https.*OIDC_SECRET.*cannot bound an admin/s,
  );
});
