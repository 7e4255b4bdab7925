import type { Host } from '../core/host.js';
import { readPayload, replyOf } from '../core/protocol.js';
import { callOf } from './calls.js';

export const codex: Host = {
  name: 'codex',
  title: 'Codex',
  read: readPayload,
  reply: replyOf,
  callOf,
  setup: async () => (await import('./setup.js')).setup,
};
