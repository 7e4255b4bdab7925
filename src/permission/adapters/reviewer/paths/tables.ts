/** The names by which `kinds.ts` tells one kind of file from another. All are in lower case. */
import { wordSet } from '../../../../workspace/evidence/names.js';

const anyOf = (patterns: string, before: string, after: string): RegExp =>
  new RegExp(`${before}(?:${patterns.trim().split(/\s+/).join('|')})${after}`);
const whole = (patterns: string): RegExp => anyOf(patterns, '^', '$');
/** As a word of a name, such as `dev` in `requirements-dev`. */
const word = (patterns: string): RegExp => anyOf(patterns, '(?:^|[._ -])', '(?:[._ -]|$)');

// What is ordinary, beside the programming languages.

export const PROSE_EXTENSIONS = wordSet('md mdx markdown rst txt adoc asciidoc tex');

export const MARKUP_EXTENSIONS = wordSet(`
  css scss sass less styl html htm svg sql proto thrift graphql gql erb ejs hbs njk twig liquid pug haml slim cshtml
  razor heex eex templ xaml feature snap ipynb po mmd puml`);

/** Ordinary only in one of `DATA_FOLDERS`. */
export const DATA_EXTENSIONS = wordSet('json jsonl ndjson csv tsv golden');
export const DATA_FOLDERS = wordSet(
  'fixtures __fixtures__ testdata test-data __snapshots__ snapshots locales locale i18n',
);

export const DOCUMENTATION_FOLDERS = wordSet('docs doc documentation wiki content');

export const PROSE_WORDS = wordSet(`
  readme changelog changes history news contributing contributors authors maintainers credits license licence notice
  copying security support conduct governance todo notes plan roadmap architecture design spec api faq install
  installation upgrade upgrading migration release releases releasing usage development testing troubleshooting
  deployment overview summary guide quickstart setup glossary report examples benchmarks hacking building`);

/** No tool loads a file in these languages because of where it lies. */
export const NEVER_A_SCRIPT = wordSet('go c h cc cpp cxx hh hpp hxx m mm java jsx tsx vue svelte astro erl hrl ex pyi');

// What is not.

export const SHELL_EXTENSIONS = wordSet('sh bash zsh fish ksh bats ps1 psm1 bat cmd command awk rake csx fsx');

export const SETTINGS_EXTENSIONS = wordSet(`
  json jsonc json5 yaml yml toml ini cfg conf config cnf xml properties plist lock mod sum work gradle kts sbt sc mill
  mk make cmake just ninja bzl bazel star nix tf hcl props targets csproj fsproj vbproj vcxproj sln gemspec podspec
  cabal opam nimble rockspec gyp gypi gn gni am ac in spec pth service desktop dockerfile ru edn prisma mdc`);

/** A template of a script or of settings, such as `deploy.sh.erb`. */
export const TEMPLATED_SETTINGS = /\.(?:sh|ya?ml|json|toml|conf|ini|env)\.(?!snap$)\w+$/;

/** Whatever the extension. */
export const BUILD_FILE = anyOf(
  `(?:gnu)?makefile justfile taskfile earthfile tiltfile procfile rakefile gemfile podfile brewfile vagrantfile
   jenkinsfile guardfile fastfile snakefile pipfile caddyfile dockerfile containerfile sconstruct sconscript wscript`,
  '^(?:codeowners$|build$|workspace$|',
  '(?:$|\\.(?!(?:go|rs|tsx?|md)$)))',
);

export const GIT_HOOK = /^(?:(?:pre|post|prepare)-[a-z-]+|commit-msg)$/;

/** In a data folder these still configure a tool that passes through. */
export const SETTINGS_WORD = word(
  'package composer deno project manifest mcp hooks settings \\w*config \\w+rc lock biome turbo',
);

/** Source files that a tool runs because of their name, in any folder. */
export const TOOL_SCRIPT = whole(String.raw`
  .*[._-](?:config|conf|configuration)\.(?:[cm]?js|php|exs|lua)
  .*\.(?:config|conf|workspace|preset)(?:\.[\w-]+)?\.\w+  (?:webpack|rollup|vite|vitest|jest|karma|babel)\.[\w.-]+\.[cm]?[jt]s  gatsby-\w+\.\w+
  (?:gulp|grunt|jake|knex|danger|plop|hereby|nox|tox|fab|conan|mage|lake|locust|pnpm)file(?:\.\w+)+
  (?:conftest|setup|conf|settings|dodo|manage|noxfile|pavement|(?:site|user)customize|(?:hatch|pdm)_build|wsgi|asgi)\.py
  \w+_settings\.py  (?:config|settings)(?:\.\w+)?\.php  extconf\.rb  mix\.exs  (?:build|makefile)\.pl  setup\.hs
  build\.(?:rs|zig|dart|clj)  (?:package(?:@.*)?|project|workspace|tuist)\.swift  project\.clj  mage\.go  (?:premake\d?|xmake)\.lua
  (?:pre|post)-?(?:install|commit|push)\.\w+`);

/** At a project's top, where any tool may look for a file of its own. */
export const TOOLING_STEM = new RegExp(
  `${
    word(`build make setup install bootstrap deploy release publish bump tasks? duties run start hooks? plugins? preload
          register env init ci cd lint format gen generate migrate seed update sync version autoload runtests scripts? rector
          ecs grumphp castor envoy renovate wallaby testem babel eslint prettier esbuild fuse packages? cake nuke`)
      .source
  }|(?<!^|pro)file$|rc$|conf(?:ig\\w*)?$|settings$|(?:install|build)$`,
);

/** Directly below a project's top. */
export const TOOLING_FOLDERS = wordSet(`
  scripts script bin sbin tools tool tooling hack ci cicd automation tasks xtask config configs conf settings etc
  deploy deployment deployments infra infrastructure ops devops terraform pulumi cdk ansible docker k8s helm charts
  cmake m4 gradle fastlane packaging debian actions`);

/** At any depth. */
export const BUILD_FOLDER = whole(
  'buildsrc build-logic build[-_]?(?:tools|scripts|aux) magefiles mise-tasks git[-_]?hooks .*\\.xcodeproj',
);

export const FETCHED_FOLDERS = wordSet('node_modules bower_components vendor third_party third-party site-packages');

/** A `.txt` file, or a folder of them, that a program reads. */
export const LIST_FOR_A_TOOL = word(`
  \\w*requirements\\w* reqs? requires constraints? pins deps dependencies packages pip conda apt bindep cmake\\w* conanfile
  meson options flags args runtime environment versions? entry plugins extensions robots ads hosts cron\\w* \\w*ignore
  allow(?:ed|list)? (?:white|black|deny|block)list excludes? suppressions baseline owners`);

export const INSTRUCTIONS = whole(String.raw`
  (?:agents?|claude|gemini|qwen|codex|copilot|cursor|windsurf|cline|crush|warp|replit|opencode|aider|goose|kimi|grok|iflow|jules|junie|llms?|skill|soul)(?:[._-](?:local|override|full|instructions|rules))?\.\w+
  .*\.(?:instructions|prompt|agent|chatmode|rules?|skill)\.\w+`);

/** At a project's top. */
export const INSTRUCTION_WORD = word(
  'agents? ai llms? claude instructions? rules? prompts? conventions guidelines memory context persona',
);

export const INSTRUCTION_FOLDERS = wordSet(
  'skills agents commands rules instructions microagents memory-bank steering output-styles',
);

/** Python's own modules that its tools import, and those tools. */
export const PYTHON_MODULES = wordSet(`
  abc argparse ast asyncio base64 bisect builtins calendar cmd code codecs collections configparser contextlib copy csv
  ctypes dataclasses datetime decimal difflib dis email encodings enum fnmatch fractions functools getpass gettext glob
  gzip hashlib heapq hmac html http importlib inspect io ipaddress json keyword linecache locale logging math
  mimetypes multiprocessing numbers opcode operator optparse os pathlib pdb pickle pkgutil platform pprint queue random
  re reprlib runpy secrets select selectors shlex shutil signal site socket sqlite3 ssl stat string struct subprocess
  sysconfig tarfile tempfile textwrap threading token tokenize tomllib traceback types typing unittest urllib uuid
  venv warnings weakref xml zipfile pip setuptools wheel pytest pluggy mypy ruff black flake8 pylint coverage tox nox
  pre_commit yaml`);
