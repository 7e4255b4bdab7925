import { claudeCode } from './claude-code/index.js';
import { codex } from './codex/index.js';
import { copilot } from './copilot/index.js';
import type { Host } from './core/host.js';
import { gemini } from './gemini/index.js';
import { opencode } from './opencode/index.js';
import { qwen } from './qwen/index.js';

export const HOSTS: Host[] = [
  // One line for each host.
  claudeCode,
  codex,
  gemini,
  opencode,
  qwen,
  copilot,
];

export const HOST_NAMES = HOSTS.map(({ name }) => name);

export function hostNamed(name: string): Host {
  const host = HOSTS.find((known) => known.name === name);
  if (!host) throw new Error(`There is no host named ${name}. Choose one of: ${HOST_NAMES.join(', ')}.`);
  return host;
}
