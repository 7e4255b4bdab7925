import { type FileHandle, mkdtemp, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const MEMORY_BYTES = 4 * 1024 * 1024;

export class SpoolError extends Error {
  override readonly name = 'SpoolError';
}

/** Holds a stream so that it can be read from its end: in memory while it is small, and then in a temporary file. */
export class Spool {
  #chunks: Buffer[] = [];
  #held = 0;
  #file: FileHandle | undefined;

  /** `onCopied` is given the chunks that the spool has no more use for. */
  constructor(private readonly onCopied: (chunks: Buffer[]) => void = () => {}) {}

  async add(chunk: Buffer): Promise<void> {
    this.hold(chunk);
    if (this.#held > MEMORY_BYTES) await this.#flush();
  }

  /** For a stream that is known to fit in memory. */
  hold(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#held += chunk.length;
  }

  async finish(): Promise<{ fd: number } | { bytes: Buffer }> {
    return this.#file ? { fd: (await this.#flush()).fd } : { bytes: this.#takeJoined() };
  }

  async close(): Promise<void> {
    await this.#file?.close();
  }

  #takeJoined(): Buffer {
    const chunks = this.#chunks.splice(0);
    const joined = Buffer.concat(chunks);
    this.onCopied(chunks);
    return joined;
  }

  async #flush(): Promise<FileHandle> {
    try {
      this.#file ??= await openNameless();
      await this.#file.appendFile(this.#takeJoined());
      this.#held = 0;
      return this.#file;
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      throw new SpoolError(`A large input could not be written (${code ?? message}). Make room in TMPDIR.`);
    }
  }
}

/** With no name the file is gone however the process ends, and no one else can open it. */
async function openNameless(): Promise<FileHandle> {
  const folder = await mkdtemp(join(tmpdir(), 'proofgate-'));
  return open(join(folder, 'spool'), 'wx+', 0o600).finally(() => rm(folder, { recursive: true, force: true }));
}
