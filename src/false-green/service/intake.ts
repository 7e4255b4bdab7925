import type { Readable } from 'node:stream';
import { Problem } from '../../contract/errors.js';
import { free, movable } from '../../lib/free.js';
import { Spool, SpoolError } from '../../lib/spool.js';
import type { Transcript } from './task.js';
import { bytesOf, readAtOnce } from './upload.js';

/** Receives uploaded transcripts, inside the limit for one and the limit for all together. */
export class Intake {
  #inFlight = 0;

  constructor(private readonly limits: { transcriptBytes: number; transcriptMemoryBytes: number }) {}

  /** The transcript is valid, and counted, until `use` settles. `declaredBytes` lets a refusal come before the upload. */
  async receive<T>(body: Readable, declaredBytes: number, use: (transcript: Transcript) => Promise<T>): Promise<T> {
    this.#requireRoom(declaredBytes, declaredBytes);
    const spool = new Spool(freeChunks);
    let size = 0;
    const counted = (chunk: Buffer): Buffer => {
      this.#requireRoom(size + chunk.length, chunk.length);
      size += chunk.length;
      this.#inFlight += chunk.length;
      return chunk;
    };
    try {
      const isRead = await readAtOnce(body, declaredBytes, (chunk) => spool.hold(counted(chunk)));
      if (!isRead) for await (const chunk of bytesOf(body)) await spool.add(counted(chunk));
      return await use(await spool.finish());
    } catch (error) {
      throw error instanceof SpoolError ? new Problem('spool_unavailable', error.message) : error;
    } finally {
      this.#inFlight -= size;
      // The rest of a refused upload is let through unread, so that its sender gets to see the refusal.
      body.resume();
      await spool.close();
    }
  }

  #requireRoom(total: number, more: number): void {
    const { transcriptBytes, transcriptMemoryBytes } = this.limits;
    if (total > transcriptBytes) {
      throw new Problem(
        'transcript_too_large',
        `A transcript may have ${transcriptBytes} bytes, unzipped. Send only its end, or use proofgate check.`,
      );
    }
    if (this.#inFlight + more > transcriptMemoryBytes) {
      throw new Problem(
        'too_many_transcripts',
        `The service holds at most ${transcriptMemoryBytes} bytes of transcripts at once. Try again shortly.`,
      );
    }
  }
}

/** Left to V8, an upload's chunks can make it go through the event loop's whole heap several times a second. */
function freeChunks(chunks: Buffer[]): void {
  if (chunks.length > 1) free(chunks.flatMap(movable));
}
