// OpenCode runs no command hooks. `plugin.ts` runs ours, with payloads and replies in Claude Code's protocol.

import { isRecord } from '../../lib/record.js';
import type { CallEvent, HookEvent, Host, HostCall } from '../core/host.js';
import { readPayload, replyOf } from '../core/protocol.js';
import { folderNamed } from '../gemini/calls.js';

const CORE_NAMES = new Map([
  ['bash', 'Bash'],
  ['write', 'Write'],
  ['edit', 'Edit'],
  ['read', 'Read'],
  ['webfetch', 'WebFetch'],
  ['apply_patch', 'apply_patch'],
]);

const CORE_FIELDS = new Map([
  ['filePath', 'file_path'],
  ['oldString', 'old_string'],
  ['newString', 'new_string'],
  ['replaceAll', 'replace_all'],
  ['patchText', 'command'],
]);

function read(payload: unknown): HookEvent | undefined {
  const event = readPayload(payload);
  if (!event || !('tool' in event)) return event;
  const tool = CORE_NAMES.get(event.tool);
  // A project can define a tool of any name, which must not pass for one that a reviewer knows.
  if (tool === undefined || !isRecord(event.input)) return { ...event, tool: `opencode:${event.tool}` };
  // A field that the model sent under our name is one that OpenCode ignores, and must not stand in for the real one.
  const ours = new Set(tool === 'Bash' ? [] : CORE_FIELDS.values());
  const fields = Object.entries(event.input).filter(([key]) => !ours.has(key));
  const renamed = tool === 'Bash' ? fields : fields.map(([key, value]) => [CORE_FIELDS.get(key) ?? key, value]);
  return { ...event, tool, input: Object.fromEntries(renamed) };
}

function callOf({ tool, input, cwd }: CallEvent): HostCall {
  if (tool !== 'Bash' || !isRecord(input)) return { tool, input, folder: cwd };
  const { workdir = '', ...rest } = input;
  return { tool, input: rest, folder: folderNamed(cwd, workdir) };
}

export const opencode: Host = {
  name: 'opencode',
  title: 'OpenCode',
  read,
  reply: replyOf,
  callOf,
  setup: async () => (await import('./setup.js')).setup,
};
