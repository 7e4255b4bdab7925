import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { project, review, standingStill } from './workspace.js';

const parent = realpathSync(mkdtempSync(join(tmpdir(), 'proofgate-test-')));
const root = standingStill(project({}, parent));
afterAll(() => rmSync(parent, { recursive: true }));

// The commands are judged and never run.
const cases: Record<string, string[]> = JSON.parse(readFileSync('fixtures/reviewer/commands.json', 'utf8'));

describe.each(Object.entries(cases))('%s', (expected, commands) => {
  it.each(commands)('%j', async (command) => {
    const { recommendation, categories, rationale } = await review(root, command.replaceAll('ROOT', root));
    expect(recommendation === 'needs_human' ? categories?.[0] : recommendation, rationale).toBe(expected);
  });
});
