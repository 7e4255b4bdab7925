// npm run faults -- [FAULT…] [--kills N] [--minutes N]. docs/performance.md describes each fault.
import { parseArgs } from 'node:util';
import { select } from '../support/selection.mjs';
import { inScratch } from '../support/served.mjs';
import { fullDisk, readOnlyDisk } from './disk.mjs';
import { kills } from './kills.mjs';
import { limits } from './limits.mjs';
import { peers } from './peers.mjs';
import { slowReaders, slowUploads } from './slow.mjs';
import { soak } from './soak.mjs';
import { heldLock, largeBodies, longCommand, longMessage } from './stalls.mjs';

const FAULTS = {
  limits,
  'full-disk': fullDisk,
  'read-only-disk': readOnlyDisk,
  peers,
  'slow-readers': slowReaders,
  'slow-uploads': slowUploads,
  'long-command': longCommand,
  'long-message': longMessage,
  'large-bodies': largeBodies,
  'held-lock': heldLock,
  kills,
  soak,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { kills: { type: 'string', default: '200' }, minutes: { type: 'string', default: '10' } },
});
const options = { kills: Number(values.kills), minutes: Number(values.minutes) };

for (const [name, fault] of select(FAULTS, positionals)) {
  try {
    console.log(`held    ${name}: ${await inScratch((scratch) => fault(scratch, options))}`);
  } catch (error) {
    console.log(`FAILED  ${name}: ${error.stack}`);
    process.exitCode = 1;
  }
}
