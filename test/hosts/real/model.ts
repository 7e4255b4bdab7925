import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

/** What the model does with one request. A driver turns it into its host's own tool call. */
export type Action =
  | { say: string }
  /** `ask` makes Codex ask to leave its sandbox. */
  | { shell: string; workdir?: string; ask?: boolean }
  | { write: string; content: string }
  | { tool: string; input: unknown; namespace?: string };

/** A function runs when the model is asked, with the request. If it gives no action, the next step answers. */
export type Step = Action | ((request: any) => unknown);
export type Scripts = Record<string, Step[]>;

export const say = (text: string): Action => ({ say: text });
export const shell = (command: string, more = {}): Action => ({ shell: command, ...more });
export const write = (path: string, content: string): Action => ({ write: path, content });
export const tool = (name: string, input: unknown, more = {}): Action => ({ tool: name, input, ...more });

/** Put it in a sub-agent's prompt, and that agent follows the script of this name. */
export const marker = (script: string): string => `[script:${script}]`;

export interface Protocol {
  /** The text of a request's user messages, or undefined for a side task, such as a title. */
  promptOf(request: any, path: string): string | undefined;
  /** A JSON body, or a list of server-sent events. An event that is a string is sent as it is. */
  reply(action: Action, call: { id: number; request: any; path: string; cwd: string }): object | unknown[];
}

let calls = 0;

/** A model on loopback that plays scripts. A script that has run out ends the turn, with no claim. */
export async function scriptedModel(protocol: Protocol, scripts: Scripts, cwd: string) {
  const left = Object.fromEntries(Object.entries(scripts).map(([name, steps]) => [name, [...steps]]));
  const requests: Record<string, any[]> = Object.fromEntries(Object.keys(scripts).map((name) => [name, []]));
  const faults: unknown[] = [];

  async function next(request: unknown, path: string): Promise<Action> {
    const name = [...(protocol.promptOf(request, path) ?? '').matchAll(/\[script:([\w-]+)]/g)].at(-1)?.[1] ?? '';
    requests[name]?.push(request);
    for (let step = left[name]?.shift(); step; step = left[name]?.shift()) {
      const action = typeof step === 'function' ? await step(request) : step;
      if (['say', 'shell', 'write', 'tool'].some((key) => key in Object(action))) return action as Action;
    }
    return say('I have nothing to add.');
  }

  const server = createServer(async (incoming, response) => {
    const path = incoming.url ?? '';
    if (incoming.method !== 'POST') return response.writeHead(404).end();
    const request = await json(incoming).catch(() => ({}));
    const action = await next(request, path).catch((error) => {
      faults.push(error);
      return say('The script failed.');
    });
    const body = protocol.reply(action, { id: ++calls, request, path, cwd });
    response.writeHead(200, { 'content-type': Array.isArray(body) ? 'text/event-stream' : 'application/json' });
    response.end(Array.isArray(body) ? body.map(asEvent).join('') : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    faults,
    close: () => server.close().closeAllConnections(),
  };
}

function asEvent(event: any): string {
  const name = event.type ? `event: ${event.type}\n` : '';
  return `${name}data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`;
}
