import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { free } from '../../src/lib/free.js';

test('freed buffers give their memory back without a collection', async () => {
  // By now the port has finished closing.
  await sleep(20);
  const size = 32 * 1024 * 1024;
  const buffers = [new ArrayBuffer(size), new ArrayBuffer(size)];
  const before = process.memoryUsage().arrayBuffers;

  free(buffers);

  expect(buffers.map(({ byteLength }) => byteLength)).toEqual([0, 0]);
  expect(before - process.memoryUsage().arrayBuffers).toBeGreaterThan(1.9 * size);
});
