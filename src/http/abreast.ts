// Requests that arrive together move through each stage together, which keeps that stage's code and data in the cache.
import type { RouteShorthandOptions } from 'fastify';

/** Gives the function that waits for all that arrive in this turn of the event loop. They share one value. */
export function passes<Shared>(share: () => Shared): () => Promise<Shared> {
  let pass: Promise<Shared> | undefined;
  return () =>
    (pass ??= new Promise((resolve) => {
      setImmediate(() => {
        pass = undefined;
        resolve(share());
      });
    }));
}

/** For a busy route. Fastify awaits these hooks, which lets the other requests catch up before its handler, and after it. */
export const ABREAST = {
  preHandler: async () => {},
  onSend: async (_request, _reply, payload) => payload,
} satisfies RouteShorthandOptions;
