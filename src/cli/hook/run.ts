import { isFromCodex } from '../../hosts/codex/rollout.js';
import { answerEvent } from '../../hosts/core/dispatch.js';
import type { Answer, HookEvent } from '../../hosts/core/host.js';
import { dataFolderOf, realPath, workingFolder } from '../../hosts/core/places.js';
import { faultAnswer } from '../../hosts/core/text.js';
import { hostNamed } from '../../hosts/index.js';
import { isTyped, readPayload } from './input.js';

export interface HookFlags {
  data?: string;
  host?: string;
  event?: string;
  catchUp?: boolean;
}

/** Always exits 0, with one line of JSON or nothing: to a host, exit 2 is a block and any other hides the reason. */
export async function runHook(flags: HookFlags): Promise<void> {
  if (flags.catchUp) return (await import('../../hosts/core/upkeep.js')).catchUp(dataFolderOf(flags.data));
  if (isTyped()) throw new Error('This reads a hook payload on standard input. `proofgate init` installs it.');
  let host = hostNamed(flags.host ?? 'claude-code');
  let event: HookEvent | undefined;
  let answer: Answer;
  try {
    const payload = await readPayload();
    // Lines that name no host were installed when there were only these two.
    if (flags.host === undefined && isFromCodex(payload)) host = hostNamed('codex');
    event = host.read(payload, flags.event);
    if (!event) return;
    const cwd = realPath(event.cwd ?? '.');
    const folder = workingFolder(realPath(host.sessionFolder?.(event) ?? cwd), cwd);
    answer = await answerEvent(event, { host, data: dataFolderOf(flags.data), folder });
  } catch (error) {
    answer = faultAnswer(error);
  }
  const reply = host.reply(answer, event);
  if (reply) process.stdout.write(`${JSON.stringify(reply)}\n`);
}
