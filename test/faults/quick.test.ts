// Small runs of `npm run faults`, with nothing timed.
import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { inScratch } from '../support/served.mjs';
import { fullDisk, readOnlyDisk } from './disk.mjs';
import { kills } from './kills.mjs';
import { limits } from './limits.mjs';
import { peers } from './peers.mjs';
import { slowReaders, slowUploads } from './slow.mjs';
import { heldLock, longCommand } from './stalls.mjs';

const works = (program, ...args) => spawnSync(program, args).status === 0;
const run = (fault, options = {}) => inScratch((scratch) => fault(scratch, { timed: false, ...options }));

describe.runIf(process.platform === 'linux')('the built service', { timeout: 120_000 }, () => {
  test('loses nothing that it acknowledged to kill -9', async () => {
    expect(await run(kills, { kills: 3 })).toContain('3 kills lost none');
  });

  test.runIf(works('unshare', '--map-root-user', '--mount', 'true'))(
    'approves nothing on a full disk, and recovers',
    async () => {
      expect(await run(fullDisk)).toContain('writes resumed');
    },
  );

  test.runIf(works('prlimit', '--version'))('approves nothing while writes are refused, and recovers', async () => {
    expect(await run(readOnlyDisk)).toContain('writes resumed');
  });

  test('leaves a gate to a human when an adapter or verifier misbehaves', async () => {
    expect(await run(peers, { gatesEach: 1, timeoutMs: 300 })).toContain('16 reviews');
  });

  test('serves others while event readers stall', async () => {
    expect(await run(slowReaders, { readers: 5, gates: 500 })).toContain('missed none');
  });

  test('cuts off dripping uploads', async () => {
    expect(await run(slowUploads, { uploads: 8, requestTimeoutMs: 1500 })).toContain('cut off');
  });

  test('serves others while a slow turn is judged', async () => {
    expect(await run(longCommand, { rounds: 1 })).toContain('1 requests took');
  });

  test("serves others while a write waits for another process's lock", async () => {
    expect(await run(heldLock, { holdMs: 500 })).toContain('went through');
  });

  test('refuses what is past each default limit, under a capped heap', async () => {
    expect(await run(limits)).toContain('13 cases');
  });
});
