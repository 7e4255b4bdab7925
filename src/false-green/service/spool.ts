import { randomUUID } from 'node:crypto';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Problem } from '../../contract/errors.js';
import type { Transcript } from './task.js';

const MEMORY_BYTES = 4 * 1024 * 1024;

/** Holds one upload: in memory while it is small, and then in a temporary file that has no name. */
export class Spool {
  #chunks: Buffer[] = [];
  #held = 0;
  #file: FileHandle | undefined;

  async add(chunk: Buffer): Promise<void> {
    this.#chunks.push(chunk);
    this.#held += chunk.length;
    if (this.#held > MEMORY_BYTES) await this.#flush();
  }

  async finish(): Promise<Transcript> {
    return this.#file ? { fd: (await this.#flush()).fd } : { bytes: Buffer.concat(this.#chunks.splice(0)) };
  }

  async close(): Promise<void> {
    await this.#file?.close();
  }

  async #flush(): Promise<FileHandle> {
    try {
      if (!this.#file) {
        const path = join(tmpdir(), `proofgate-${randomUUID()}`);
        this.#file = await open(path, 'wx+', 0o600);
        await unlink(path);
      }
      const { bytesWritten } = this.#held > 0 ? await this.#file.writev(this.#chunks.splice(0)) : { bytesWritten: 0 };
      if (bytesWritten < this.#held) throw new Error('the disk is full');
      this.#held = 0;
      return this.#file;
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      throw new Problem(
        'spool_unavailable',
        `A large transcript could not be written (${code ?? message}). Make room in TMPDIR.`,
      );
    }
  }
}
