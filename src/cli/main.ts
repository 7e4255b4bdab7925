// Each command's action loads its own code, so that no command pays for another's.

import { addAuditCommand } from './audit/command.js';
import { addBackupCommands } from './backup/command.js';
import { addCheckCommand } from './check/command.js';
import { addDoctorCommand } from './doctor/command.js';
import { addOperatorCommands } from './gates/command.js';
import { addHookCommand } from './hook/command.js';
import { addInitCommand } from './init/command.js';
import { addMigrateCommand } from './migrate/command.js';
import { runProgram } from './program.js';
import { addReplayCommand } from './replay/command.js';
import { addScoreCommand } from './score/command.js';
import { addServeCommand } from './serve/command.js';
import { addSidecarCommand } from './sidecar/command.js';
import { addTokenCommand } from './token/command.js';

await runProgram([
  addCheckCommand,
  addAuditCommand,
  addHookCommand,
  addInitCommand,
  addDoctorCommand,
  addReplayCommand,
  addScoreCommand,
  addServeCommand,
  addTokenCommand,
  addBackupCommands,
  addOperatorCommands,
  addSidecarCommand,
  addMigrateCommand,
]);
