import { type Command, Option } from 'commander';
import { GATE_STATES } from '../../contract/vocabulary.js';
import { withDataFlags } from '../flags.js';
import type { AnswerFlags, ListFlags } from './run.js';

export function addOperatorCommands(program: Command): void {
  const command = (name: string, example: string): Command =>
    withDataFlags(program.command(name))
      .option('--url <url>', 'the service (default: PROOFGATE_URL, or the one on this machine)')
      .option('--json', 'print JSON')
      .addHelpText(
        'after',
        `\nThe token is PROOFGATE_TOKEN, or else the admin token in the data folder.\n\nExample:\n  proofgate ${name} ${example}`,
      );

  command('gates', '--project shop --search "git push"')
    .description('list open gates, oldest first, or show one')
    .argument('[id]')
    .addOption(
      new Option('--state <state>', 'list the latest gates in this state').choices(GATE_STATES).default('open'),
    )
    .option('--session <id>', 'only the gates of this session; its last 8 characters will do')
    .option('--project <name>', 'only the gates of this project')
    .option('--search <text>', 'only the gates whose command or paths hold this text')
    .action(async (id: string | undefined, flags: ListFlags) => (await import('./run.js')).showGates(id, flags));

  command('approve', 'GATE_ID --always')
    .description('approve a gate')
    .argument('<id>')
    .option('--always', 'also approve this exact request from now on')
    .option('--reason <text>', 'why, for the audit log')
    .action(async (id: string, flags: AnswerFlags) =>
      (await import('./run.js')).answer(id, flags.always ? 'approve_always' : 'approve', flags),
    );

  command('deny', 'GATE_ID --reason "Not on main."')
    .description('deny a gate')
    .argument('<id>')
    .option('--reason <text>', 'why; the agent is told')
    .action(async (id: string, flags: AnswerFlags) => (await import('./run.js')).answer(id, 'deny', flags));
}
