import { addVerdictCommands } from './check/command.js';
import { addOperatorCommands } from './gates/command.js';
import { addHookCommands } from './init/command.js';
import { addMigrateCommand } from './migrate/command.js';
import { runProgram } from './program.js';
import { addServiceCommands } from './serve/command.js';
import { addSidecarCommand } from './sidecar/command.js';

await runProgram([
  addVerdictCommands,
  addHookCommands,
  addServiceCommands,
  addOperatorCommands,
  addSidecarCommand,
  addMigrateCommand,
]);
