import { dataFolderOf, realPath } from '../../hosts/core/places.js';
import { faultReply, type Reply, readPayload } from '../../hosts/core/protocol.js';

/** Always exits 0, with one line of JSON or nothing: to a host, exit 2 is a block and any other hides the reason. */
export async function runHook(flags: { data?: string }): Promise<void> {
  if (process.stdin.isTTY)
    throw new Error('This reads a hook payload on standard input. `proofgate init` installs it.');
  const reply = await answer(flags.data).catch(faultReply);
  if (reply) process.stdout.write(`${JSON.stringify(reply)}\n`);
}

async function answer(dataFlag: string | undefined): Promise<Reply | undefined> {
  const payload = readPayload(await readInput());
  if (!payload) return undefined;
  const data = dataFolderOf(dataFlag);
  const folder = realPath(payload.cwd ?? '.');
  if (payload.hook_event_name === 'PermissionRequest') {
    return (await import('../../hosts/core/local-permission.js')).answerPermission(payload, data, folder);
  }
  return (await import('../../hosts/core/local-stop.js')).answerLocalStop(payload, data, folder);
}

async function readInput(): Promise<unknown> {
  const text = new TextDecoder().decode(Buffer.concat(await process.stdin.toArray()));
  try {
    return JSON.parse(text);
  } catch {
    throw new Error('The payload on standard input is not JSON.');
  }
}
