// A hook asks this before every shell call, so it loads neither the runners' tables nor the rules.
import { parseCommandLine } from '../../../shell/index.js';
import type { TeamRules } from '../options.js';
import { declaredProbe } from './team.js';
import { isUtility } from './utilities.js';

/** Whether a command line may earn a claim that depends on the workspace's files. In doubt, it may. */
export function isProbe(line: string, rules: TeamRules = {}): boolean {
  const { commands, parsed } = parseCommandLine(line);
  return (
    !parsed ||
    commands.some(
      (command) => !isUtility(command.program) || command.name.value.includes('./') || declaredProbe(command, rules),
    )
  );
}
