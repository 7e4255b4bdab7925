import type { Host } from '../core/host.js';
import { readPayload, replyOf } from '../core/protocol.js';
import { callOf } from './calls.js';
import { sessionFolder } from './rollout.js';

export const codex: Host = {
  name: 'codex',
  title: 'Codex',
  read: readPayload,
  // Before a call, a hook can only refuse it. Codex then goes on to its own rules.
  reply: (answer, event) =>
    replyOf(
      event?.kind === 'before-call' && answer.decision?.behavior === 'allow' ? { notice: answer.notice } : answer,
      event,
    ),
  sessionFolder,
  callOf,
  setup: async () => (await import('./setup.js')).setup,
};
