import { constants } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import { Problem } from '../../../contract/errors.js';
import type { Judge } from '../../../false-green/service/judge.js';
import type { Transcript } from '../../../false-green/service/task.js';
import { bufferSource, fileSource } from '../../../false-green/transcript/index.js';
import { isInside } from '../../../workspace/evidence/secrets.js';
import type { HookEvent } from '../../core/host.js';
import { messageOf } from '../../core/text.js';
import { withTranscript } from '../../core/transcripts.js';
import { claudeCode } from '../index.js';

export interface Posted {
  event: HookEvent | undefined;
  inline: Buffer | undefined;
}

/** The payload is parsed whole, so it has the limit of one record. */
export async function readPosted(
  body: Transcript,
  { recordBytes }: { recordBytes: number },
  judge: Pick<Judge, 'split'>,
): Promise<Posted> {
  const source = 'fd' in body ? fileSource(body.fd) : bufferSource(body.bytes);
  if (source.size > recordBytes) {
    throw new Problem(
      'body_too_large',
      `A hook payload may have ${recordBytes} bytes. Send only the transcript's end, or its path.`,
    );
  }
  try {
    const { fields, bytes } = await judge.split(body);
    return {
      event: claudeCode.read(fields),
      inline: bytes && Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
    };
  } catch (error) {
    if (error instanceof SyntaxError)
      throw new Problem('invalid_json', 'The body is not valid JSON. Check its quoting.');
    throw new Problem('invalid_request', messageOf(error));
  }
}

/** The path with its links resolved, if it lies in one of the folders. */
export async function containedPath(path: string | undefined, roots: string[]): Promise<string | undefined> {
  const real = path !== undefined && isAbsolute(path) ? await realpath(path).catch(() => undefined) : undefined;
  const realRoots = await Promise.all(roots.map((root) => realpath(root).catch(() => root)));
  return real !== undefined && realRoots.some((root) => isInside(root, real)) ? real : undefined;
}

export async function withContained<T>(
  path: string | undefined,
  roots: string[],
  use: (file: { fd: number; path: string }) => Promise<T>,
): Promise<T> {
  const real = await containedPath(path, roots);
  // One message for "missing" and "outside", so that a caller cannot map the disk.
  if (real === undefined) {
    throw new Error(
      "The transcript is not a file under the service's transcriptRoots. Add its folder there, or send it as `transcript`.",
    );
  }
  return withTranscript(real, (fd) => use({ fd, path: real }), constants.O_NOFOLLOW);
}
