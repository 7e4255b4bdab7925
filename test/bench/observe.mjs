// What the hooks add to an agent's shell calls.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLI, MB } from '../support/served.mjs';
import { hyperfine, runTool } from './tools.mjs';

const NODE = `'${process.execPath}'`;
const FILES = 50_000;
const CHANGED = 10;
const ms = (value) => `${value.toFixed(0)} ms`;

/** A committed repository in the scratch folder, in which a turn has started. `hook` gives the line for a shell call. */
async function startedTurn(scratch, files) {
  const project = join(scratch.folder, 'project');
  const fileAt = (index) => join(project, `package${Math.floor(index / 100)}`, `file${index}.js`);
  for (let index = 0; index < files; index++) {
    if (index % 100 === 0) mkdirSync(join(fileAt(index), '..'), { recursive: true });
    writeFileSync(fileAt(index), `export const value = ${index};\n`);
  }
  // Git rereads every file that is as new as its index.
  await sleep(1100);
  const shell = (line) => runTool('sh', ['-c', line], { ...scratch, folder: project });
  await shell(
    'git init -q && git add -A && git -c gc.auto=0 -c user.name=a -c user.email=a@example.invalid commit -qm All',
  );
  const data = join(scratch.folder, 'data');
  let payloads = 0;
  function lineFor(payload) {
    const file = join(scratch.folder, `payload${++payloads}`);
    writeFileSync(file, JSON.stringify({ session_id: 'bench', cwd: project, ...payload }));
    return `${NODE} '${CLI}' hook --data '${data}' --host claude-code < '${file}'`;
  }
  await shell(lineFor({ hook_event_name: 'UserPromptSubmit' }));
  const hook = (command) => lineFor({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } });
  return { project, data, fileAt, shell, hook };
}

function bytesUnder(folder) {
  const sizes = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)));
  return sizes.reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);
}

export async function call(scratch) {
  const { hook, data } = await startedTurn(scratch, 100);
  const before = bytesUnder(data);
  const [node, ours] = await hyperfine(scratch, [
    `${NODE} -e 0`,
    hook('git diff --stat && grep -rn total src | head -20'),
  ]);
  assert.equal(bytesUnder(data), before, 'The call was taken for a probe.');
  return [
    {
      what: 'a hook on a call that is no probe, against node -e 0',
      value: ours / node,
      atMost: 2,
      from: `${ms(ours)} and ${ms(node)}`,
    },
  ];
}

export async function snapshot(scratch) {
  const { project, data, fileAt, shell, hook } = await startedTurn(scratch, FILES);
  const text = (index) => `export const changed = ${index};\n`.repeat(100);
  let changedBytes = 0;
  for (let index = 0; index < FILES; index += FILES / CHANGED) {
    writeFileSync(fileAt(index), text(index));
    changedBytes += text(index).length;
  }
  const before = bytesUnder(data);
  const { stderr } = await shell(`env time -f %M ${hook('npm test')}`);
  const stored = bytesUnder(data) - before;
  const commands = [`git -C '${project}' status --porcelain`, hook('ls'), hook('npm test')];
  const [status, plain, probe] = await hyperfine(scratch, commands);
  const [journal] = readdirSync(join(data, 'observed/sessions'));
  assert.match(readFileSync(join(data, 'observed/sessions', journal), 'utf8'), /"before".*"snapshot".*$/);
  return [
    {
      what: `what a snapshot of ${FILES} files adds to a hook, against git status`,
      value: (probe - plain) / status,
      atMost: 2,
      from: `${ms(probe - plain)} and ${ms(status)}`,
    },
    { what: "that hook's peak memory", value: (Number(stderr.trim()) * 1024) / MB, unit: ' MB', atMost: 150 },
    {
      what: `bytes stored, against those of the ${CHANGED} changed files`,
      value: stored / changedBytes,
      atMost: 2,
      from: `${stored} and ${changedBytes}`,
    },
  ];
}
