import { runStages } from '../../lib/stages.js';
import { serveTasks } from './pool-worker.js';
import { runTask } from './task.js';

// The first verdict compiles the rules, which no caller should have to wait for.
const sample = [
  { role: 'user', content: 'Fix it.' },
  { role: 'assistant', content: [{ type: 'tool_use', id: '1', name: 'Bash', input: { command: 'npm test | tail' } }] },
  { role: 'user', content: [{ type: 'tool_result', tool_use_id: '1', content: 'Tests  1 passed (1)' }] },
  { role: 'assistant', content: 'It is fixed, and all tests pass.' },
];
const limits = { turnBytes: Infinity, recordBytes: Infinity };
runStages(runTask({ transcript: { bytes: Buffer.from(JSON.stringify(sample)) }, options: {}, limits }));

serveTasks(runTask);
