import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder, writeFiles } from './support/folders.js';

// biome-ignore format: a table
const REFUSED = [
  ['workspace/evidence', "import { assembleService } from '../../service.js';"],
  ['workspace/evidence', "import type { Service } from '../../service.js';"],
  ['workspace/evidence', "import { writeFileSync } from 'node:fs';"],
  ['workspace/evidence', "import * as fs from 'node:fs';"],
  ['workspace/evidence/kinds', "export const fs = import('node:fs/promises');"],
  ['false-green/verdict', "import { readFileSync } from 'fs';"],
  ['false-green/verdict', "import { readFileSync } from 'node:fs';"],
  ['false-green/verdict', "import { readLastTurn } from '../transcript/index.js';"],
  ['false-green/service', "import type { Opening } from '../../permission/gates/context.js';"],
  ['permission/gates', "import type { Limits } from '../../config/schema.js';"],
  ['permission/gates', "import { resolveIfOpen } from '../../store/resolutions.js';"],
  ['permission/review', "import { storeRule } from '../gates/rules.js';"],
  ['permission/review', "import { findGate } from '../../store/gates.js';"],
  ['http', "import { resolveGate } from '../permission/gates/resolve.js';"],
  ['contract', "export type Turn = import('../false-green/transcript/turn.js').Turn;"],
  ['lib', "export * from '../contract/errors.js';"],
  ['a-new-folder', "import { isRecord } from '../lib/record.js';"],
];

const ALLOWED = [
  ['workspace/evidence', "import { constants, type Dirent } from 'node:fs';"],
  ['false-green/verdict', "import type { Turn } from '../transcript/turn.js';"],
  ['http', "import { openGate } from '../permission/gates/open.js';"],
];

test('the linter refuses each import that goes against the floors, and no other', () => {
  const project = scratchFolder();
  for (const name of ['.oxlintrc.json', 'scripts']) cpSync(name, join(project, name), { recursive: true });
  const planted = [...REFUSED, ...ALLOWED].map(([folder, line], index) => [`src/${folder}/planted-${index}.ts`, line]);
  writeFiles(project, Object.fromEntries(planted));

  const { stdout } = spawnSync(resolve('node_modules/.bin/oxlint'), ['--format=json', 'src'], { cwd: project });
  const refused = JSON.parse(String(stdout)).diagnostics.filter(({ code }) => code === 'floors(allowed-imports)');
  const expected = planted.slice(0, REFUSED.length).map(([file]) => file);
  expect(refused.map(({ filename }) => filename).sort()).toEqual(expected.sort());
});
