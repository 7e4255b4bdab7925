import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from 'playwright-core';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished } from 'vitest';
import { gateBody, startTestService, type TestServiceOptions } from '../support/service.js';

const executablePath = [
  process.env.CHROMIUM_PATH,
  '/usr/bin/chromium',
  '/usr/bin/chromium-browser',
  '/usr/bin/google-chrome',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
].find((path) => path && existsSync(path));

const NO_BROWSER = 'No browser for the dashboard tests: install Chromium, or set CHROMIUM_PATH.';
export const PATIENCE = { timeout: 30_000 };

let browser: Browser;

/** Gives the file one browser, or skips each of its tests. */
export function useBrowser() {
  if (!executablePath) {
    console.warn(NO_BROWSER);
    return beforeEach(({ skip }) => skip(NO_BROWSER));
  }
  const home = mkdtempSync(join(tmpdir(), 'proofgate-browser-'));
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, env: { PATH: process.env.PATH, HOME: home } });
  });
  afterAll(async () => {
    await browser?.close();
    rmSync(home, { recursive: true, force: true });
  });
}

/** A service with an agent's session. Each tab fails its test on a script error, a CSP report or an outside request. */
export async function startScene(options?: TestServiceOptions) {
  const service = await startTestService(options);
  onTestFinished(() => service.close());
  const agent = await service.issue('agent');
  const session = (await agent.post('/v1/sessions', { profile: 'default', readRoot: service.root })).body;

  async function visit(path = '', { url = service.url, ...settings }: TabOptions = {}) {
    const context = await browser.newContext({ viewport: { width: 1200, height: 1000 }, ...settings });
    const page = await context.newPage();
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
    page.on('request', (request) => {
      if (!request.url().startsWith(url) || /pgc?_/.test(request.url().split('#')[0])) faults.push(request.url());
    });
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(`${url}/#/${path}`);
    return page;
  }

  return {
    service,
    agent,
    session,
    visit,
    signIn: async ({ role = 'operator', name = role, path = '', ...tab }: SignInOptions = {}) => {
      const { token, id } = await service.issue(role, { name });
      const page = await visit(path, tab);
      await submitToken(page, token);
      await page.getByText('Live', { exact: true }).waitFor();
      return Object.assign(page, { tokenId: id });
    },
    open: async (command: string, request: object = {}, sessionId = session.id) => {
      const body = gateBody(command);
      const reply = await agent.post(`/v1/sessions/${sessionId}/gates`, {
        ...body,
        request: { ...body.request, ...request },
      });
      expect(reply.status).toBe(201);
      return reply.body.id as string;
    },
    answer: (id: string, action: string, reason?: string) =>
      service.admin.post(`/v1/gates/${id}/response`, { action, reason }),
    statesOf: (...ids: string[]) => Promise.all(ids.map(async (id) => (await agent.get(`/v1/gates/${id}`)).body.state)),
  };
}
type TabOptions = BrowserContextOptions & { url?: string };
type SignInOptions = TabOptions & { role?: string; name?: string; path?: string };

export const PHONE = { viewport: { width: 320, height: 740 }, hasTouch: true, isMobile: true };

export async function submitToken(page: Page, token = '') {
  await page.getByLabel('Token').fill(token);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

export const cardOf = (page: Page, id: string) => page.locator(`#${id}`);
export const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });
export const armed = (within: Page | Locator) =>
  within.getByRole('button', { name: 'Deny', disabled: false }).waitFor();
/** Denying leads to the reason, and Enter sends it. */
export async function deny(card: Locator, reason = '') {
  await button(card, 'Deny').click();
  await card.getByLabel('Reason').pressSequentially(`${reason}\n`);
}
export const sees = (within: Page | Locator, text: string | RegExp) => within.getByText(text).first().waitFor();
