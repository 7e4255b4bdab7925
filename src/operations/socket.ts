import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import type { Server } from 'node:http';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { DATA_FILES } from '../contract/data-folder.js';

const NAME = 'service.sock';
/** macOS allows 104 bytes, and a longer path is cut without an error. */
const LONGEST_PATH = 100;

/**
 * Also serves on a private socket, which a file in the data folder names. Any program can take a port that a killed
 * service left, so local callers send their tokens here. Gives the function that stops it.
 */
export async function serveOnSocket(http: Server, data: string): Promise<() => void> {
  const pointer = join(data, DATA_FILES.serviceSocket);
  const server = createServer({ allowHalfOpen: true }, (socket) => http.emit('connection', socket));
  let spare: string | undefined;
  async function listen(name: string): Promise<void> {
    await once(server.listen(resolve(data, name)), 'listening');
    if (process.platform !== 'win32') chmodSync(resolve(data, name), 0o600);
    writeFileSync(pointer, `${name}\n`, { mode: 0o600 });
  }
  function listenElsewhere(): Promise<void> {
    spare = mkdtempSync(join(Buffer.byteLength(tmpdir()) < LONGEST_PATH - 30 ? tmpdir() : '/tmp', 'proofgate-'));
    return listen(join(spare, NAME));
  }

  rmSync(join(data, NAME), { force: true });
  if (process.platform === 'win32') await listen(`\\\\.\\pipe\\proofgate-${randomUUID()}`);
  else if (Buffer.byteLength(resolve(data, NAME)) > LONGEST_PATH) await listenElsewhere();
  // Some file systems, such as a virtual machine's shared folder, hold no sockets.
  else await listen(NAME).catch(listenElsewhere);
  return () => {
    server.close();
    rmSync(pointer, { force: true });
    if (spare) rmSync(spare, { recursive: true, force: true });
  };
}
