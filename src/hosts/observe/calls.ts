import { readProjectSettings } from '../../false-green/settings/settings.js';
import type { TeamRules } from '../../false-green/verdict/options.js';
import { isProbe } from '../../false-green/verdict/probes/is-probe.js';
import { maskSecrets } from '../../shell/mask.js';
import type { CallEvent } from '../core/host.js';
import { textAt } from '../core/text.js';
import { entriesOf, record, type Watch } from './journal.js';

/** Takes a snapshot before or after a shell call that is a probe. It never fails the call. */
export async function noteCall(watch: Watch, { kind, tool, input, callId: id }: CallEvent): Promise<void> {
  try {
    const command = tool === 'Bash' || tool === 'PowerShell' ? textAt(input, 'command') : undefined;
    if (command === undefined || !isProbe(command, rulesIn(watch.folder))) return;
    const earlier = entriesOf(watch);
    // One look that fails leaves the whole turn to its transcript, so no more time is spent on it.
    if (earlier.length === 0 || earlier.some(({ snapshot }) => snapshot === undefined)) return;
    const entry = await (await import('./look.js')).look(watch, kind === 'after-call' ? 'after' : 'before', earlier);
    record(watch, { ...entry, call: { id, command: maskSecrets(command) } });
  } catch {
    // The stop finds no look for this call, and judges it by the transcript.
  }
}

function rulesIn(folder: string): TeamRules | undefined {
  try {
    return readProjectSettings(folder).rules;
  } catch {
    return undefined;
  }
}
