import type { Host } from '../core/host.js';
import { readPayload, replyOf } from '../core/protocol.js';
import { callOf } from './calls.js';
import { sessionFolder } from './rollout.js';

export const codex: Host = {
  name: 'codex',
  title: 'Codex',
  read: readPayload,
  reply: replyOf,
  sessionFolder,
  callOf,
  setup: async () => (await import('./setup.js')).setup,
};
