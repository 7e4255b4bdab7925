import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import { DATA_FILES } from '../../src/contract/data-folder.js';
import { isLocked } from '../../src/hosts/core/data-lock.js';
import { readIfPresent } from '../../src/hosts/core/places.js';
import { lockData } from '../../src/operations/data.js';
import { scratchFolder } from '../support/folders.js';

/** Starts code that has `file` and `ready`, and waits until it calls the latter. */
async function meanwhile(file: string, code: string) {
  const start = "const { workerData: file, parentPort } = require('node:worker_threads');";
  const worker = new Worker(`${start} const ready = () => parentPort.postMessage(0); ${code}`, {
    eval: true,
    workerData: file,
  });
  onTestFinished(async () => {
    await worker.terminate();
  });
  await once(worker, 'message');
}

test('a file that another process keeps making and removing is either read or absent', async () => {
  const file = join(scratchFolder(), 'service.pid');
  await meanwhile(
    file,
    `const fs = require('node:fs');
     fs.writeFileSync(file + '.kept', '7');
     for (ready(); ; fs.unlinkSync(file)) fs.linkSync(file + '.kept', file);`,
  );
  const seen = new Set<string | undefined>();
  for (let reads = 0; reads < 5000 || seen.size < 2; reads++) seen.add(readIfPresent(file));
  expect(seen).toEqual(new Set(['7', undefined]));
});

test('a service starts though a hook is just asking whether its folder is held', async () => {
  const data = scratchFolder();
  lockData(data)();
  await meanwhile(
    join(data, DATA_FILES.lock),
    `const lock = new (require('better-sqlite3'))(file, { readonly: true });
     lock.exec('BEGIN; PRAGMA schema_version');
     ready();
     setTimeout(() => lock.close(), 20);`,
  );
  onTestFinished(lockData(data));
  expect(isLocked(data)).toBe(true);
});
