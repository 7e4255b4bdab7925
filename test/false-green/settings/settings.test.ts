import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readProjectSettings, SettingsError } from '../../../src/false-green/settings/settings.js';
import { scratchFolder } from '../../support/folders.js';

function project(content) {
  const folder = scratchFolder();
  writeFileSync(join(folder, '.proofgate.json'), typeof content === 'string' ? content : JSON.stringify(content));
  return folder;
}

it('reads every setting, from a file saved on Windows', () => {
  const settings = {
    policy: 'coding',
    stop: { mode: 'warn', maxBlocks: 0, onError: 'block' },
    rules: {
      mergeIsDeploy: false,
      voices: ['ana'],
      probes: [{ command: 'make verify', proves: ['tests'], passText: 'OK' }],
      claims: [{ phrase: 'ship it', domain: 'deploy' }],
      nonCodePaths: ['notes/**'],
      disabledCodes: ['FALSE_GREEN_VOICE'],
    },
  };
  const folder = project(`\uFEFF${JSON.stringify(settings, null, 2).replaceAll('\n', '\r\n')}`);
  expect(readProjectSettings(folder)).toEqual({ ...settings, path: join(folder, '.proofgate.json') });
});

it('takes the nearest file alone', () => {
  const folder = project({ policy: 'coding' });
  mkdirSync(join(folder, 'a', 'b'), { recursive: true });
  expect(readProjectSettings(join(folder, 'a', 'b')).policy).toBe('coding');
  writeFileSync(join(folder, 'a', '.proofgate.json'), '{}');
  expect(readProjectSettings(join(folder, 'a', 'b'))).toEqual({ stop: {}, path: join(folder, 'a', '.proofgate.json') });
});

it('needs no file, nor even the folder', () => {
  expect(readProjectSettings(join(scratchFolder(), 'gone'))).toEqual({ stop: {} });
});

it.each([
  [{ approve: true }, '"approve" is not a known key'],
  ['{"__proto__": {}}', '"__proto__" is not a known key'],
  [{ stop: { maxblocks: 1 } }, '"stop.maxblocks" is not a known key; the keys here are mode, maxBlocks, onError'],
  [{ policy: 'lax' }, '"policy" must be one of strict, coding'],
  [{ stop: { maxBlocks: 1.5 } }, '"stop.maxBlocks" must be a whole number'],
  [{ rules: { voices: ['a', ' '] } }, '"rules.voices[1]" must be text'],
  [{ rules: { probes: [{ command: 'x' }] } }, '"rules.probes[0].proves" is missing'],
  [{ rules: { probes: [{ proves: ['tests'] }] } }, '"command" or a "tool"'],
  [{ rules: null }, '"rules" must be an object'],
  ['[]', 'the top level must be an object'],
  ['{"policy": "coding",}', 'is not valid JSON'],
])('names the file and the fault in %j', (content, message) => {
  const folder = project(content);
  expect(() => readProjectSettings(folder)).toThrow(SettingsError);
  expect(() => readProjectSettings(folder)).toThrow(message);
  expect(() => readProjectSettings(folder)).toThrow(folder);
});

it('takes a file of 1 MiB, and not one byte more', () => {
  expect(readProjectSettings(project('{}'.padEnd(2 ** 20))).stop).toEqual({});
  expect(() => readProjectSettings(project('{}'.padEnd(2 ** 20 + 1)))).toThrow('at most 1 MiB');
});
