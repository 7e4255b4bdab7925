/** What a path's names say about it. Case is ignored, as some file systems ignore it. */

export const wordSet = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** Languages whose files can be run as they are. */
export const INTERPRETED = wordSet(`
  js jsx mjs cjs ts tsx mts cts coffee py rb php pl pm lua r jl exs escript clj cljs cljc groovy tcl rkt scm lisp`);

/** Languages whose files are built into something else first. */
export const COMPILED = wordSet(`
  go rs c h cc cpp cxx hh hpp hxx inl cu cuh m mm java kt scala cs fs fsi vb swift dart zig nim cr hs ml mli ex erl hrl
  elm gleam purs res resi sol sv vhd f90 f95 pas ada adb ads asm pyi pyx pxd rbs vue svelte astro glsl hlsl wgsl metal`);

export function extensionOf(name: string): string {
  return /[^/]\.([^./]+)$/.exec(name)?.[1]?.toLowerCase() ?? '';
}

export function isCodeName(name: string): boolean {
  const extension = extensionOf(name);
  return INTERPRETED.has(extension) || COMPILED.has(extension);
}

/** A relative path and each folder above it, up to `.`. */
export function withFolders(path: string): string[] {
  const names = path === '.' ? [] : path.split('/');
  return [...names.map((_, index) => names.slice(0, names.length - index).join('/')), '.'];
}

/** Whether a path is a folder or lies under it. Both are relative to one root. */
export function isWithin(folder: string, path: string): boolean {
  return folder === '.' || path === folder || path.startsWith(`${folder}/`);
}

/** Folders that hold only what a package manager fetched or a build made, so that ignoring them hides nothing private. */
export const GENERATED_FOLDERS = wordSet(`
  node_modules bower_components jspm_packages vendor venv .venv site-packages __pypackages__ pods carthage deps elm-stuff
  dist build _build .build out target obj coverage htmlcov dist-newstyle .stack-work zig-out .zig-cache .dart_tool
  __pycache__ .pytest_cache .mypy_cache .ruff_cache .tox .nox .next .nuxt .svelte-kit .turbo _site`);

/** What marks the top folder of a project, where its tools look for their settings. */
export const PROJECT_MANIFEST =
  /^(?:(?:package|composer|deno)\.json|(?:pyproject|cargo)\.toml|setup\.py|go\.mod|gemfile|pom\.xml|build\.(?:gradle(?:\.kts)?|sbt|zig)|mix\.exs|package\.swift|pubspec\.yaml|.*\.(?:[cf]sproj|cabal))$/i;

export const AGENT_FOLDERS = wordSet(`
  .claude .codex .cursor .gemini .qwen .copilot .opencode .windsurf .continue .cline .roo .kiro .amazonq .openhands .pi
  .proofgate`);

const AGENT_FILES =
  /^(?:proofgate(?:\.[\w-]+)?\.(?:json|ya?ml)|\.?mcp\.json|\.claude\.json|opencode\.jsonc?|\.aider\..*)$/;

/** An agent's settings can hold tokens. The prose beside them, such as a skill, does not. */
export function holdsAgentSettings(path: string): boolean {
  // Claude Code keeps whole checkouts under its own folder.
  const names = path.toLowerCase().replaceAll('.claude/worktrees/', '').split('/');
  const name = names.pop() ?? '';
  const inAgentFolder = names.some((folder) => AGENT_FOLDERS.has(folder));
  return AGENT_FILES.test(name) || (inAgentFolder && /\.(?:json[cl]?|toml|ya?ml|sqlite|db)$/.test(name));
}

const PERSONAL_WORD =
  /(?:^|[/._-])(?:secrets?|credentials?|creds|passwords?|passwd|tokens?|api[-_]?keys?|auth|cookies|private|local|database)(?:[/._-]|$)/;
const PERSONAL_NAME = /(?:^|\/)(?:\.\w+_history|wp-config\.php|local_settings\.py)$/;

/** Private unless git tracks it: someone may just not have ignored it yet. */
export function isPersonal(path: string): boolean {
  const lower = path.toLowerCase();
  const isData = !isCodeName(lower) && !/\.(?:mdx?|rst|html|s?css|svg|png|sql|proto|snap)$/.test(lower);
  return holdsAgentSettings(lower) || PERSONAL_NAME.test(lower) || (isData && PERSONAL_WORD.test(lower));
}
