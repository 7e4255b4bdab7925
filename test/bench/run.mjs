// npm run bench -- [ROW…] [--seconds N] [--sessions FOLDER] [--postgres URL]. docs/performance.md describes the rows.
import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { select } from '../support/selection.mjs';
import { inScratch } from '../support/served.mjs';
import { growth } from './growth.mjs';
import { call, snapshot } from './observe.mjs';
import { history, startup } from './process.mjs';
import { scale } from './scale.mjs';
import { isolation, open, read, sessions, verdict } from './throughput.mjs';
import { waiters } from './waiters.mjs';

const ROWS = { startup, history, call, snapshot, sessions, verdict, read, open, isolation, scale, waiters, growth };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: 'string', default: '4' }, sessions: { type: 'string' }, postgres: { type: 'string' } },
});
const rows = select(ROWS, positionals);
const store = values.postgres ? 'PostgreSQL' : 'SQLite';
console.log(
  `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}, ${store}\n`,
);

for (const [name, row] of rows) {
  try {
    for (const figure of await inScratch((scratch) => row(scratch, values))) report(name, figure);
  } catch (error) {
    console.log(`error   ${name}: ${error.message}`);
    process.exitCode = 1;
  }
}

function report(name, { what, value, unit = '×', atMost, atLeast, from }) {
  const missed = value > atMost || value < atLeast || !Number.isFinite(value);
  const target = atMost === undefined ? atLeast && `at least ${atLeast}` : `at most ${atMost}`;
  const outcome = target ? (missed ? 'MISSED' : 'met') : '';
  const notes = [target, from].filter(Boolean).join('; ');
  console.log(`${outcome.padEnd(8)}${name}: ${what}: ${Number(value.toPrecision(3))}${unit} (${notes})`);
  if (missed) process.exitCode = 1;
}
