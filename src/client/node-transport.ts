import { createRequire } from 'node:module';
import { type Api, apiOver, type Transport } from './api.js';

// An `import` reads every export, and from Node 22 some of `node:http`'s load the whole of `fetch`.
const load = createRequire(import.meta.url);

/** `node:http` loads in a fraction of the time of `fetch`, and uses no proxy. */
const nodeTransport =
  (socketPath?: string): Transport =>
  (url, { body, ...options }) =>
    new Promise((resolve, reject) => {
      const { request } = load(url.startsWith('https:') ? 'node:https' : 'node:http') as typeof import('node:http');
      request(url, { ...options, socketPath, agent: false }, (response) => {
        let text = '';
        response.setEncoding('utf8').on('data', (chunk: string) => (text += chunk));
        response.on('error', reject).on('end', () => resolve([response.statusCode ?? 0, text]));
      })
        .on('error', reject)
        .end(body);
    });

/** With `socketPath` the calls go to that socket, and the URL's port is not used. */
export function httpApi(url: string, token?: string, socketPath?: string): Api {
  return apiOver(nodeTransport(socketPath), url, token);
}
