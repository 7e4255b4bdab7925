import { expect, test } from 'vitest';
import { progressLine } from '../../src/lib/progress.js';

test.each([
  [true, ['\r\x1b[Kfile\\n1 of', '\r\x1b[K']],
  [false, []],
])('with a terminal (%s), the line is escaped, cut to fit and erased', (isTTY, expected) => {
  const written = [];
  const progress = progressLine({ isTTY, columns: 11, write: (text) => written.push(text) });
  progress.show('file\n1 of 200');
  progress.clear();
  progress.clear();
  expect(written).toEqual(expected);
});
