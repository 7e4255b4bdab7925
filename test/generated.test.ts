// These files are generated from the source. `npm run generate` writes them again.
import { readFileSync } from 'node:fs';
import openapiTS, { astToString } from 'openapi-typescript';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { listOptions } from '../src/config/load.js';
import { PROBLEMS } from '../src/contract/errors.js';
import { startTestService, type TestService } from './support/service.js';

let proofgate: TestService;
let openapi: string;
beforeAll(async () => {
  proofgate = await startTestService();
  openapi = (await proofgate.as().get('/docs/yaml')).text;
});
afterAll(() => proofgate.close());

/** Checks the table that stands between a page's two markers. */
function expectTable(page: string, head: string[], rows: unknown[][]) {
  const table = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  const text = readFileSync(page, 'utf8').replace(
    /(<!-- generated -->\n)[\s\S]*(<!-- \/generated -->)/,
    (_, start, end) => `${start}${table}\n${end}`,
  );
  expect(text).toContain(table);
  return expect(text).toMatchFileSnapshot(`../${page}`);
}

test('openapi.yaml is up to date', () => expect(openapi).toMatchFileSnapshot('../openapi.yaml'));

test("the client's types are up to date", async () => {
  const types = astToString(await openapiTS(parse(openapi), { silent: true }));
  await expect(`// Generated from openapi.yaml by \`npm run generate\`.\n\n${types}`).toMatchFileSnapshot(
    '../src/client/schema.generated.ts',
  );
});

test('the docs list every error', () =>
  expectTable(
    'docs/errors.md',
    ['Status', 'Code', 'Meaning'],
    Object.entries(PROBLEMS).map(([code, [status, title]]) => [status, `\`${code}\``, title]),
  ));

test('the docs list every setting', () =>
  expectTable(
    'docs/configuration.md',
    ['Key', 'Variable', 'Default', 'Meaning'],
    listOptions().map(({ path, variable, schema }) => {
      const { default: byDefault, description } = schema as { default?: unknown; description: string };
      const shown =
        byDefault === undefined || Array.isArray(byDefault)
          ? ''
          : `\`${JSON.stringify(byDefault).replaceAll('"', '')}\``;
      return [`\`${path.join('.')}\``, `\`${variable}\``, shown, description];
    }),
  ));
