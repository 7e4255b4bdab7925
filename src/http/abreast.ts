// Requests that arrive together move through each stage together, which keeps that stage's code and data in the cache.
import type { RouteShorthandOptions } from 'fastify';

const settled = Promise.resolve();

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

/** For a busy route, whose handler must return its reply: each request lets the others catch up before it, and after it. */
export const ABREAST = {
  preHandler: (_request, _reply, done) => void settled.then(() => done()),
  onSend: (_request, _reply, payload, done) => void settled.then(() => done(null, payload)),
} satisfies RouteShorthandOptions;
