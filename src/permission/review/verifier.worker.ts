import { pathToFileURL } from 'node:url';
import { withDeadline } from '../../lib/deadline.js';

export interface ModuleTask {
  module: string;
  /** Left out to check only that the module loads. */
  call?: unknown;
  deadlineAt: number;
}

export interface ModuleAnswer {
  isLate: boolean;
  reply?: unknown;
}

// The worker is ended at the deadline. The signal comes this much sooner, so that the module can still tidy up.
const NOTICE_MS = 25;

export default async function runVerifier({ module, call, deadlineAt }: ModuleTask): Promise<ModuleAnswer> {
  const { default: verify } = (await import(pathToFileURL(module).href)) as { default?: unknown };
  if (typeof verify !== 'function') throw new Error('its default export is not a function');
  if (call === undefined) return { isLate: false };
  return withDeadline(deadlineAt - Date.now() - NOTICE_MS, undefined, async (signal) => {
    try {
      const reply: unknown = await verify(call, signal);
      return { isLate: signal.aborted || Date.now() > deadlineAt, reply };
    } catch (error) {
      if (signal.aborted) return { isLate: true };
      throw error;
    }
  });
}
