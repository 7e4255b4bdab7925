import { MessageChannel } from 'node:worker_threads';

const { port1: nowhere } = new MessageChannel();
nowhere.close();

/** Small buffers share their memory with others, and cannot be moved. */
export function movable(bytes: unknown): ArrayBuffer[] {
  const isWhole = bytes instanceof Uint8Array && bytes.buffer.byteLength === bytes.byteLength;
  return isWhole ? [bytes.buffer as ArrayBuffer] : [];
}

/** Gives the buffers' memory back now, without a collection. Node 20 has no `transfer(0)`, so they go to a closed port. */
export function free(buffers: ArrayBuffer[]): void {
  if (buffers.length > 0) nowhere.postMessage(undefined, buffers);
}
