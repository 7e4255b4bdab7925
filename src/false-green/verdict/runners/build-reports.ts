import { fails, passes, type Report } from './report.js';

const BUILD: Report[] = [
  {
    runner: 'cargo',
    check: 'build',
    lines: [
      passes(/Finished (?:`[\w-]+` profile|dev|release|test) \[/),
      fails(/error: (?:could not compile|aborting due to|failed to run custom build)/),
    ],
  },
  { runner: 'rustc', partOf: ['cargo'], check: 'build', adds: true, lines: [fails(/error\[E\d{4}\]: /)] },
  {
    runner: 'go',
    partOf: ['golangci-lint'],
    check: 'build',
    adds: true,
    lines: [fails(/(?:vet: )?\S+\.go:\d+:\d+: /)],
  },
  {
    runner: 'a compiler',
    check: 'build',
    adds: true,
    lines: [
      fails(/\S+\.(?:c|cc|cpp|cxx|h|hpp|m|mm|swift|java|zig):\d+(?::\d+)?: (?:fatal )?error: /),
      fails(/(?:collect2|clang|ld): error: |e: \S+\.kts?:/),
    ],
  },
  {
    runner: 'dotnet build',
    check: 'build',
    lines: [
      passes(/Build succeeded(?:\.$| in | with \d+ warning)/),
      fails(/Build FAILED\.|Build failed (?:in|with \d+ error\(s\))/),
    ],
  },
  {
    runner: 'xcodebuild',
    check: 'build',
    lines: [passes(/\*\* (?:BUILD|ARCHIVE) SUCCEEDED \*\*/), fails(/\*\* (?:BUILD|ARCHIVE) FAILED \*\*/)],
  },
  { runner: 'swift build', check: 'build', lines: [passes(/(?:Build|Compiling|Build of \w+ '\S+') complete!/)] },
  {
    runner: 'vite',
    check: 'build',
    lines: [passes(/✓ built in [\d.]+/), fails(/error during build:|[x✗] Build failed in/)],
  },
  {
    runner: 'next build',
    check: 'build',
    lines: [
      passes(/(?:✓ )?Compiled successfully/),
      fails(/Failed to compile\.|> Build (?:error occurred|failed because)|Failed to type check/),
    ],
  },
  {
    runner: 'webpack',
    check: 'build',
    lines: [
      fails(/(?:webpack|Rspack)(?: [\d.]+)? compiled with \d+ errors?/),
      passes(/(?:webpack|Rspack)(?: [\d.]+)? compiled (?:successfully|with \d+ warning)/),
    ],
  },
  {
    runner: 'esbuild',
    check: 'build',
    adds: true,
    lines: [
      passes(/⚡ Done in \d+|(?:ESM|CJS|DTS) ⚡️? Build success/),
      fails(/[✘X] \[ERROR\] |(?:ESM|CJS|DTS) Build (?:failed|error)/),
    ],
  },
  {
    runner: 'rollup',
    check: 'build',
    adds: true,
    lines: [passes(/created \S.* in [\d.]+m?s$/), fails(/\[!\] (?:\(plugin |\w*Error)/)],
  },
  {
    runner: 'angular',
    check: 'build',
    lines: [passes(/Application bundle generation complete/), fails(/Application bundle generation failed/)],
  },
  { runner: 'eleventy', check: 'build', lines: [passes(/\[11ty\] (?:Copied \d+ )?Wrote [1-9]\d* files? in/)] },
  { runner: 'astro', check: 'build', lines: [passes(/(?:[\d:]+ )?\[build\] Complete!/)] },
  {
    runner: 'cmake',
    check: 'build',
    adds: true,
    lines: [passes(/\[100%\] Built target /), fails(/CMake Error\b|ninja: build stopped/)],
  },
  {
    runner: 'docker build',
    check: 'build',
    lines: [
      passes(/Successfully built \w|(?:#\d+ )?naming to \S+ (?:[\d.]+s )?done$|(?:✔ )?(?:Image|Service) \S+ +Built\b/),
      fails(/ERROR: failed to (?:solve|build)/),
    ],
  },
  { runner: 'flutter build', check: 'build', lines: [passes(/✓ Built build\//)] },
  {
    runner: 'bazel',
    check: 'build',
    lines: [passes(/INFO: Build completed successfully/), fails(/(?:FAILED|ERROR): Build did NOT complete/)],
  },
  { runner: 'mix compile', check: 'build', lines: [fails(/== Compilation error in file/)] },
];

/** A task runner says that a script or target ended, and not what kind it was. */
const TASKS: Report[] = [
  {
    runner: 'npm',
    check: 'task',
    adds: true,
    lines: [
      fails(
        /npm (?:error|ERR!) (?:Lifecycle script|code ELIFECYCLE|Test failed|Missing script|missing script|code ENOENT|command failed)/,
      ),
    ],
  },
  {
    runner: 'pnpm',
    check: 'task',
    adds: true,
    lines: [fails(/\[?(?:ELIFECYCLE|ERR_PNPM_(?:RECURSIVE_\w+|NO_SCRIPT))\b/)],
  },
  {
    runner: 'yarn',
    check: 'task',
    lines: [fails(/error Command (?:failed with|".*" not found)|Usage Error: Couldn't find a script/)],
  },
  {
    runner: 'bun',
    check: 'task',
    lines: [fails(/error: (?:script ".*" (?:exited with code|was terminated)|Script not found)/)],
  },
  { runner: 'make', check: 'task', adds: true, lines: [fails(/g?make(?:\[\d+\])?: \*\*\* /)] },
  {
    runner: 'just',
    check: 'task',
    lines: [fails(/error: (?:[Rr]ecipe `.*` (?:failed|could not)|[Jj]ustfile does not contain recipe)/)],
  },
  { runner: 'mise', check: 'task', adds: true, lines: [fails(/(?:\[\S+\] |mise )?ERROR (?:task failed|no task )/)] },
  { runner: 'task', check: 'task', lines: [fails(/task: (?:Failed to run task|Task ".*" does not exist)/)] },
  {
    runner: 'turbo',
    check: 'task',
    lines: [passes(/Tasks: +[1-9]\d* successful, \d+ total/), fails(/Failed: +\S+#/), fails(/ERROR +run failed/)],
  },
  {
    runner: 'nx',
    check: 'task',
    lines: [
      passes(/(?:> +)?NX +Successfully ran target/),
      fails(/(?:> +)?NX +(?:Running targets? .* failed|Ran targets? )/),
    ],
  },
  { runner: 'rake', check: 'task', lines: [fails(/(?:rake|rails) aborted!/)] },
  { runner: 'tox', check: 'task', lines: [passes(/congratulations :\)/), fails(/evaluation failed :\(/)] },
  {
    runner: 'nox',
    check: 'task',
    adds: true,
    lines: [passes(/nox > Session \S+ was successful/), fails(/nox > Session \S+ failed/)],
  },
  { runner: 'composer', check: 'task', lines: [fails(/Script .* returned with error code/)] },
  {
    runner: 'gradle',
    check: 'task',
    lines: [passes(/BUILD SUCCESSFUL\b/), fails(/FAILURE: Build (?:failed|completed with)/), fails(/BUILD FAILED\b/)],
  },
  {
    runner: 'maven',
    check: 'task',
    lines: [
      passes(/\[INFO\] BUILD SUCCESS/),
      fails(/\[(?:INFO|ERROR)\] BUILD FAILURE/),
      fails(/\[ERROR\] Failed to execute goal/),
    ],
  },
];

export const BUILD_REPORTS: Report[] = [...BUILD, ...TASKS];
