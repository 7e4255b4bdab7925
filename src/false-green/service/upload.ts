// Two ways to read an upload: a quick one for a small, plain body, and one for any body.
import { finished, type Readable } from 'node:stream';
import { Problem } from '../../contract/errors.js';
import { isGzip, unzipped } from '../../lib/gzip.js';
import { MEMORY_BYTES } from '../../lib/spool.js';

// A flowing socket is read for up to 2 MiB at a time, during which no one else is served.
const MOST_FLOWING = 8;
let flowing = 0;

const brokeOff = (): Problem => new Problem('bad_request', 'The upload broke off. Send it again.');

/** Hands `keep` the whole body as fast as it comes. It gives false, and leaves the body unread, where that will not do. */
export function readAtOnce(
  body: Readable,
  declaredBytes: number,
  keep: (chunk: Buffer) => void,
): boolean | Promise<boolean> {
  if (declaredBytes === 0 || declaredBytes > MEMORY_BYTES) return false;
  // A tiny body has usually arrived with its headers, and a stream's events would cost as much as judging it.
  if (body.readableLength === declaredBytes) {
    const bytes = body.read(declaredBytes) as Buffer;
    const isPlain = !isGzip(bytes);
    if (isPlain) keep(bytes);
    else body.unshift(bytes);
    return isPlain;
  }
  if (flowing >= MOST_FLOWING) return false;
  flowing++;
  return flow(body, keep).finally(() => flowing--);
}

function flow(body: Readable, keep: (chunk: Buffer) => void): Promise<boolean> {
  return new Promise((resolve, reject) => {
    function take(chunk: Buffer): void {
      try {
        keep(chunk);
      } catch (error) {
        body.off('data', take);
        reject(error);
      }
    }
    finished(body, (error) => (error ? reject(brokeOff()) : resolve(true)));
    body.once('data', (first: Buffer) => {
      if (isGzip(first)) {
        body.pause().unshift(first);
        return resolve(false);
      }
      body.on('data', take);
      take(first);
    });
  });
}

/** The body's bytes, unzipped, and no faster than they are asked for. */
export async function* bytesOf(body: Readable): AsyncGenerator<Buffer> {
  const rest: AsyncIterableIterator<Buffer> = body.iterator({ destroyOnReturn: false });
  try {
    yield* unzipped(rest);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code?.startsWith('Z_'))
      throw new Problem('invalid_gzip', `The body starts as gzip, but does not unzip: ${message}.`);
    throw brokeOff();
  } finally {
    void rest.return?.();
  }
}
