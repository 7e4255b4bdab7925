import type { Flags } from './arguments.js';
import type { Check } from './types.js';

/** A program that runs scripts or targets, whose names tell what they check. */
export interface TaskRunner extends Flags {
  /** Its programs, parted by spaces. The first is its name. */
  programs: string;
  /** Words that may come before the target. */
  leads?: string;
  /** Only these targets run without a lead; any other word is one of its own commands. */
  bare?: string;
  /** Its own commands, whose operands are no targets. */
  except?: string;
  /** Words followed by a package's name, before the target. */
  inPackage?: string;
  /** Every operand is a target. Otherwise the first is, and the rest are its arguments. */
  many?: true;
  /** Flags whose value lists targets. */
  targetFlags?: string;
  /** The target when none is named. */
  byDefault?: string;
  /** Targets that mean more here than their names say. */
  means?: Record<string, Check[]>;
  /** Flags that leave the tests out. */
  skipsTests?: string;
  /** Flags whose value is a target to leave out. */
  excludes?: string;
  /** A word that is not a script runs the installed program of that name. */
  runsPrograms?: true;
}

const BUILT_AND_TESTED: Check[] = ['build', 'tests'];

export const TASK_RUNNERS: TaskRunner[] = [
  {
    programs: 'npm',
    leads: 'run run-script',
    bare: 'test t tst',
    packages: '-w --workspace --prefix',
    means: { t: ['tests'], tst: ['tests'] },
  },
  {
    programs: 'pnpm',
    leads: 'run run-script recursive exec',
    packages: '--filter -F -C --dir',
    means: { t: ['tests'], ci: [] },
    runsPrograms: true,
  },
  { programs: 'yarn', leads: 'run workspaces foreach exec', inPackage: 'workspace', runsPrograms: true },
  { programs: 'bun', leads: 'run', packages: '--filter -F', means: { ci: [] }, runsPrograms: true },
  { programs: 'deno', leads: 'task', bare: '', packages: '--filter -f' },
  { programs: 'composer', leads: 'run run-script', means: { validate: [] } },
  {
    programs: 'turbo',
    except: 'prune ls gen',
    leads: 'run',
    many: true,
    packages: '--filter -F',
    narrows: '--affected',
    idle: '--dry --graph',
  },
  {
    programs: 'nx',
    leads: 'run run-many affected',
    targetFlags: '-t --target --targets',
    packages: '-p --projects',
    valued: '--base --head',
  },
  { programs: 'lerna rush moon vp', leads: 'run', packages: '--scope --to' },
  { programs: 'run-s run-p npm-run-all grunt gulp', many: true },
  {
    programs: 'make gmake',
    many: true,
    byDefault: 'build',
    valued: '-f -C -I --file --directory',
    idle: '-n -q -p -v --just-print',
    means: { all: ['build'] },
  },
  { programs: 'ninja', many: true, byDefault: 'build', valued: '-f -C', idle: '-n -t', means: { all: ['build'] } },
  {
    programs: 'just',
    many: true,
    valued: '-f -d --justfile --working-directory',
    idle: '-l -n -s --show --summary --dump --evaluate',
  },
  {
    programs: 'mise',
    except: 'use install i uninstall upgrade which where ls ls-remote latest exec x plugins',
    leads: 'run r tasks',
    many: true,
    valued: '-C --cd',
    idle: '-n',
  },
  {
    programs: 'task go-task',
    many: true,
    valued: '-d -t --dir --taskfile',
    idle: '-l -a -n --dry --list-all --summary',
  },
  { programs: 'rake', many: true, byDefault: 'test', idle: '-T -n -D -P --tasks' },
  { programs: 'mage invoke inv poe doit earthly xtask', many: true, idle: '-l' },
  { programs: 'hatch pdm pixi rye pipenv', leads: 'run', bare: 'test fmt lint', valued: '-e', runsPrograms: true },
  {
    programs: 'tox',
    leads: 'run r run-parallel p',
    targetFlags: '-e',
    byDefault: 'test',
    valued: '-c',
    idle: '-l -a --notest --listenvs',
  },
  {
    programs: 'nox',
    targetFlags: '-s -e --session --sessions',
    byDefault: 'test',
    idle: '-l --list-sessions --install-only',
  },
  {
    programs: 'gradle gradlew',
    many: true,
    valued: '-p --console --project-dir --warning-mode',
    filters: '--tests',
    excludes: '-x --exclude-task',
    idle: '-m -v',
    means: {
      build: BUILT_AND_TESTED,
      check: ['tests', 'lint'],
      jar: ['build'],
      bootJar: ['build'],
      classes: ['build'],
      testClasses: ['build'],
    },
  },
  {
    programs: 'maven mvn mvnw mvnd',
    many: true,
    valued: '-f -P -T -s',
    filters: '-Dtest -Dit.test -Dgroups',
    packages: '-pl --projects',
    skipsTests: '-DskipTests -Dmaven.test.skip',
    idle: '-v',
    means: {
      test: BUILT_AND_TESTED,
      package: BUILT_AND_TESTED,
      verify: BUILT_AND_TESTED,
      install: BUILT_AND_TESTED,
      validate: [],
    },
  },
  { programs: 'sbt mill ant', many: true },
];
