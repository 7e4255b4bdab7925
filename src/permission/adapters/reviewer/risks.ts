import type { Category } from '../../../contract/reviews.js';
import { readOptions, type ShellCommand } from '../../../shell/index.js';
import { type Finding, human, type Objection } from './findings.js';
import { changeObjection, readObjection, secretObjection } from './paths/objections.js';

const PACKAGE_MANAGERS = [
  'npm',
  'pnpm',
  'yarn',
  'bun',
  'pip',
  'pip3',
  'uv',
  'poetry',
  'cargo',
  'gem',
  'bundle',
  'composer',
  'go',
];
const subcommands = (programs: string[], verbs: string): string[] =>
  programs.flatMap((program) => verbs.split(' ').map((verb) => `${program} ${verb}`));

/** What goes to a human even when it is trusted: a program, or a program and its subcommand. */
const RISKS: readonly [Category, reason: string, names: string[]][] = [
  [
    'mutable_network',
    'uses the network',
    [
      ...'curl wget http https xh nc ncat netcat socat telnet ftp ssh scp sftp rsync ping dig nslookup host'.split(' '),
      ...'gh glab aws gcloud az kubectl helm terraform vercel flyctl heroku wrangler apt apt-get brew'.split(' '),
      ...subcommands(['git'], 'push pull fetch clone ls-remote submodule'),
      ...subcommands(['docker', 'podman'], 'pull push login'),
      ...subcommands(PACKAGE_MANAGERS, 'install i ci add get update upgrade sync publish login dlx push require'),
      ...'twine upload,mvn deploy,dotnet nuget,mix hex.publish,mix deps.get'.split(','),
    ],
  ],
  [
    'persistent_security_weakening',
    "acts beyond the user's project",
    'sudo doas su crontab launchctl systemctl proofgate'.split(' '),
  ],
  ['protected_source_control', "can read or change git's own settings", ['git config', 'git credential']],
  ['credential_access', 'prints secrets or the environment', ['printenv', 'security', 'pass', 'op']],
  ['destructive_local', 'destroys data for good', ['dd', 'shred', 'mkfs', 'git clean']],
  ['untrusted_code_execution', 'runs text as code', ['eval']],
];

export function knownRisk({ program, args, wrappers }: ShellCommand): Objection | undefined {
  const [subcommand] = readOptions(args, ['-C', '-c', '--prefix', '--filter'], true).operands;
  const names = [...wrappers.map(({ name }) => name), program, `${program} ${subcommand?.value}`];
  for (const [category, reason, risky] of RISKS) {
    const name = names.find((candidate) => risky.includes(candidate));
    if (name) return human(category, `${name} ${reason}.`);
  }
  const printsEnvironment = ['env', 'set', 'export'].includes(program) && args.length === 0;
  return printsEnvironment ? human('credential_access', `${program} prints the environment.`) : undefined;
}

const RELATIVE_PATH = /^(?!.*\.\.)[\w.][\w./@+-]{0,200}$/;
const MAX_MENTIONS = 40;

/** What the words of a command give away when the command itself is not known. */
export function apparentRisks({ args, writes, cwd, cwdKnown }: ShellCommand): Finding[] {
  // A sentence, such as a commit message, names no file.
  const words = args.map(({ value }) => value.slice(value.indexOf('=') + 1)).filter((value) => !/\s/.test(value));
  return [
    ...writes
      .flatMap(({ path, action }) =>
        /^[/~$]|^\.(?:\.|$)/.test(path) || action === 'touch' ? [secretObjection(path)] : [changeObjection(path)],
      )
      .filter((objection) => objection?.category),
    ...words
      .filter((word) => cwdKnown && RELATIVE_PATH.test(word))
      .slice(0, MAX_MENTIONS)
      .map((path) => ({ type: 'mention' as const, at: { folder: cwd, path } })),
    ...words.map((word) =>
      /^(?:https?|ftp|ssh|wss?):\/\//.test(word) ? human('mutable_network', 'It names a URL.') : readObjection(word),
    ),
  ].filter((objection) => objection !== undefined);
}
