// The part of OpenCode's API that the plugin uses.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { shelfOf, writeWhole } from '../../workspace/snapshots/shelf.js';

interface Called {
  url: string;
  body?: object;
}

/** The client under a plugin's `client`, whose own methods have no way to give a refusal's reason. */
export type OpenCodeApi = Record<'get' | 'post', (call: Called) => Promise<{ data?: unknown }>>;

export interface SavedMessage {
  info: {
    role: string;
    agent?: string;
    model?: { providerID: string; modelID: string };
    error?: unknown;
    finish?: string;
  };
  parts: { type: string; text?: string; state?: { metadata?: { sessionId?: string } } }[];
}

export async function parentOf(api: OpenCodeApi, session: string): Promise<string | undefined> {
  return ((await api.get({ url: `/session/${session}` })).data as { parentID?: string } | undefined)?.parentID;
}

export async function messagesOf(api: OpenCodeApi, session: string): Promise<SavedMessage[]> {
  const { data } = await api.get({ url: `/session/${session}/message` });
  if (!Array.isArray(data)) throw new Error("OpenCode did not give the session's messages.");
  return data as SavedMessage[];
}

export function transcriptFile(data: string, session: string): string {
  return join(shelfOf(data, 'transcripts'), `${encodeURIComponent(session)}.json`);
}

/** OpenCode keeps its sessions in a database, so the hook gets a copy as JSON Lines, with sub-agents' beside it. */
export async function saveTranscript(
  api: OpenCodeApi,
  data: string,
  session: string,
  saved = new Set<string>(),
): Promise<SavedMessage[]> {
  saved.add(session);
  const messages = await messagesOf(api, session);
  writeWhole(transcriptFile(data, session), messages.map((message) => `${JSON.stringify(message)}\n`).join(''));
  for (const { state } of messages.flatMap(({ parts }) => parts)) {
    const child = state?.metadata?.sessionId;
    if (child !== undefined && !saved.has(child)) await saveTranscript(api, data, child, saved).catch(() => []);
  }
  return messages;
}

/** `opencode run` ends as soon as its session is idle, and takes no further prompt. */
export function isSingleRun(): boolean {
  return process.argv.slice(2).includes('run');
}

/** Sends a turn back, with the agent and the model that the user chose for it. */
export async function sendBack(
  api: OpenCodeApi,
  session: string,
  reason: string,
  asked: SavedMessage | undefined,
): Promise<void> {
  const { agent, model } = asked?.info ?? {};
  if (!isSingleRun()) {
    await api.post({
      url: `/session/${session}/prompt_async`,
      body: { agent, model, parts: [{ type: 'text', text: reason }] },
    });
    return;
  }
  // The ending process waits for this one, which goes on with the session and prints to the same place.
  const given = process.argv.slice(2);
  const args = [
    'run',
    `--session=${session}`,
    ...(agent ? ['--agent', agent] : []),
    ...(model ? ['--model', `${model.providerID}/${model.modelID}`] : []),
    ...given.filter((arg, at) => /^--(?:auto|thinking|format(?:=\w+)?)$/.test(arg) || given[at - 1] === '--format'),
  ];
  const child = spawn(process.execPath, args, { stdio: ['pipe', 'inherit', 'inherit'] });
  child.stdin.on('error', () => {}).end(reason);
  await once(child, 'close');
}

export async function tellUser(api: OpenCodeApi, message: string): Promise<void> {
  if (isSingleRun()) process.stderr.write(`${message}\n`);
  else await api.post({ url: '/tui/show-toast', body: { message, variant: 'warning', duration: 15_000 } });
}
