import { MessageChannel } from 'node:worker_threads';

/** Gives the buffers' memory back now, without a collection. Node 20 has no `transfer(0)`, so they go to a closed port. */
export function free(buffers: ArrayBuffer[]): void {
  if (buffers.length === 0) return;
  const { port1: nowhere } = new MessageChannel();
  nowhere.close();
  nowhere.postMessage(undefined, buffers);
}
