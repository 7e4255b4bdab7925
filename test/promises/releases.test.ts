import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { loadConfig } from '../../src/config/load.js';
import { buildApp } from '../../src/http/app.js';
import { openData } from '../../src/operations/data.js';
import { createLog } from '../../src/operations/log.js';
import { assembleService } from '../../src/service.js';
import { scratchFolder } from '../support/folders.js';
import { ADMIN_TOKEN } from '../support/service.js';
import { breakingChanges } from './breaking-changes.js';
import { publicNames } from './surface.js';

const current = () => parse(readFileSync('openapi.yaml', 'utf8'));

function rowCounts(file: string) {
  const database = new Database(file);
  const tables = database
    .prepare(
      "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('schema_migrations', 'sqlite_sequence')",
    )
    .pluck()
    .all();
  const counts = tables.map((table) => [
    table,
    database
      .prepare(`SELECT COUNT(*) FROM ${String(table)}`)
      .pluck()
      .get(),
  ]);
  database.close();
  return Object.fromEntries(counts);
}

describe.each(readdirSync('fixtures/releases'))('release %s', (release) => {
  const read = (name: string) => readFileSync(join('fixtures/releases', release, name), 'utf8');

  test('no route, field or role of its API is broken', () => {
    expect(breakingChanges(parse(read('openapi.yaml')), current())).toEqual([]);
  });

  test('its commands, flags, settings, error codes and exports are all still there', async () => {
    expect(await publicNames(scratchFolder())).toEqual(expect.arrayContaining(read('names.txt').trim().split('\n')));
  });

  test('its store opens, and reads as it did', async () => {
    const { now, replies } = JSON.parse(read('replies.json'));
    const data = scratchFolder();
    const file = join(data, 'proofgate.db');
    copyFileSync(join('fixtures/releases', release, 'proofgate.db'), file);
    const counts = rowCounts(file);
    // Without the upkeep, so that nothing is sent to the URLs that the store names.
    const config = loadConfig({ data }, { PROOFGATE_LIMITS_EVENT_LOOP_DELAY_MS: '0' });
    const store = await openData(config, () => now);
    const service = await assembleService(config, store, createLog('silent'), () => '');
    const app = await buildApp(service);
    onTestFinished(async () => {
      await app.close();
      await service.close();
      await store.close();
    });
    for (const [url, reply] of Object.entries<object>(replies)) {
      expect(
        (await app.inject({ url, headers: { authorization: `Bearer ${ADMIN_TOKEN}` } })).json(),
        url,
      ).toMatchObject(reply);
    }
    expect(rowCounts(file)).toMatchObject(counts);
  });
});

test.each<[string, (api: any) => unknown]>([
  ['get /v1/stats is gone', (api) => delete api.paths['/v1/stats']],
  ['get /v1/gates/{id} 200.needsHuman is gone', (api) => delete api.components.schemas.Gate.properties.needsHuman],
  ['get /v1/gates/{id} 200.id changed its type', (api) => (api.components.schemas.Gate.properties.id.type = 'integer')],
  [
    'post /v1/sessions body.readRoot is newly required',
    (api) => api.components.schemas.NewSession.required.push('readRoot'),
  ],
  [
    'post /v1/tokens body.name has a tighter maxLength',
    (api) => (api.components.schemas.NewToken.properties.name.maxLength = 8),
  ],
  [
    'post /v1/gates/{id}/response body.action lost deny',
    (api) => api.components.schemas.Answer.properties.action.enum.pop(),
  ],
  ['get /v1/gates parameters.state is gone', (api) => api.paths['/v1/gates'].get.parameters.shift()],
  ['get /v1/gates refuses viewer', (api) => api.paths['/v1/gates'].get['x-roles'].pop()],
  ['post review body.context may be missing', (api) => (api.components.schemas.ReviewCall.required = [])],
])('the check sees that %s', (finding, change) => {
  const changed = current();
  change(changed);
  expect(breakingChanges(current(), changed)).toContain(finding);
});
