// What each part of `src` may import, besides its own files. All else is refused, types and Node's modules too.
// An entry is a path under `src`, a module of Node's, or a package. `type x` allows only types from it, and
// `x{a,b}` only those names. A file follows the longest key that it lies under, and so does not inherit.

const GROUND = ['contract', 'lib'];
const DETECTOR = ['false-green/settings', 'false-green/transcript', 'false-green/verdict'];
const TYPEBOX = ['typebox'];

/** Nothing here can write a file. */
const READ_ONLY = [
  ...GROUND,
  ...TYPEBOX,
  'node:buffer',
  'node:crypto',
  'node:events',
  'node:fs/promises{lstat,open,opendir,readdir,readFile,readlink,realpath,stat}',
  'node:fs{constants}',
  'node:os{devNull}',
  'node:path',
  'node:stream/consumers',
  'node:string_decoder',
  'node:timers/promises',
  're2js',
  'type node:fs',
  'type node:fs/promises',
  'workspace/evidence',
];

/** `store` without `resolutions`, the one write that ends a gate. */
const STORE = ['store', '!store/resolutions'];
const GATES = [...GROUND, ...STORE, 'access', 'async-mutex', 'node:crypto', 'node:path', 'permission/gates', 'shell'];
/** `permission/gates` without the ways to resolve a gate that skip the check of who is asking. */
const GATE_ACTIONS = ['permission/gates', '!permission/gates/resolve', '!permission/gates/locks'];
const ASSEMBLY = [...GROUND, ...STORE, 'access', 'config', 'false-green', 'node:*', 'permission', 'pino', 'workspace'];
const AGENTS = [...GROUND, ...DETECTOR, 'client', 'node:*', 'permission/gates/restrictions', 'shell', 'workspace'];

export const IMPORT_LISTS = {
  cli: [
    ...AGENTS,
    ...STORE,
    ...TYPEBOX,
    'access',
    'close-with-grace',
    'commander',
    'config',
    'false-green/service',
    'hosts',
    'operations',
    'permission/adapters',
    'permission/registry',
    'pino',
    'server',
  ],
  http: [
    ...GROUND,
    ...GATE_ACTIONS,
    ...STORE,
    ...TYPEBOX,
    '@fastify/*',
    'access',
    'config',
    'false-green/service',
    'fastify',
    'hosts',
    'client',
    'node:crypto',
    'node:events',
    'node:http',
    'node:net',
    'node:stream',
    'permission/registry',
    'permission/review',
    'type service',
    'workspace',
  ],
  dashboard: ['client', 'contract/vocabulary', 'diff', 'lib', 'preact', 'type contract'],

  // The one import that goes upward: the process starts the HTTP edge.
  server: [...ASSEMBLY, 'http/app', 'operations', 'service'],
  service: [...ASSEMBLY, 'operations'],
  index: [...GROUND, ...DETECTOR, 'type permission/review/plugin-types'],
  config: [...GROUND, ...DETECTOR, ...TYPEBOX, 'node:fs', 'node:path', 'permission/registry', 'yaml'],
  operations: [...GROUND, ...GATE_ACTIONS, ...STORE, 'better-sqlite3', 'node:*', 'pino', 'prom-client', 'shell'],

  hosts: [
    ...AGENTS,
    ...TYPEBOX,
    'permission/adapters',
    'permission/gates/restrictions',
    'type access',
    'type false-green/service',
  ],
  // To see whether a 0.1.0 service holds its lock. It is loaded only then.
  'hosts/core/data-lock': [...GROUND, 'better-sqlite3', 'node:*'],
  sdks: [
    ...AGENTS,
    '@anthropic-ai/claude-agent-sdk',
    '@langchain/*',
    '@openai/agents',
    'ai',
    'hosts/claude-code/index',
    'hosts/core',
  ],
  client: ['eventsource-parser', 'lib', 'openapi-fetch', 'type contract'],
  'client/node-transport': ['client', 'lib', 'node:module', 'type node:http'],

  'false-green/service': [...GROUND, ...DETECTOR, ...STORE, 'node:*', 'shell', 'workspace/evidence'],
  'false-green/settings': [...GROUND, 'node:fs', 'node:path', 'type false-green/verdict/options'],
  'false-green/transcript': ['lib', 'node:fs', 'node:path', 'node:url', 'contract/vocabulary', 'type contract'],
  // Pure: no clock, no file, no network.
  'false-green/verdict': [
    'contract/vocabulary',
    'false-green/transcript/prepare',
    'false-green/transcript/results{withoutLineNumbers}',
    'lib/glob',
    'lib/patch',
    'lib/record',
    'lib/stages',
    'shell',
    'type contract',
    'type false-green/transcript',
  ],

  'permission/gates': GATES,
  'permission/gates/resolve': GATES.filter((entry) => !entry.startsWith('!')),
  // All that a review can do to a gate is `approveOnce`, and it has the store only as `ReviewStore`.
  'permission/review': [
    ...GROUND,
    ...TYPEBOX,
    'access/secrets',
    'node:events',
    'node:timers/promises',
    'node:url',
    'permission/registry/decision-policy',
    'piscina',
    'shell/mask',
    'store/ids',
    'type permission/gates/context',
    'type pino',
    'type store',
    'workspace/evidence/types',
  ],
  'permission/registry': [...GROUND, ...STORE, 'node:util', 'permission/gates/restrictions', 'shell'],
  // A built-in adapter has no more power than any other.
  'permission/adapters': [
    ...GROUND,
    ...TYPEBOX,
    '@anthropic-ai/sdk',
    'node:crypto',
    'node:path',
    'node:timers/promises',
    'openai',
    'shell',
    'type permission/review/context',
    'workspace/evidence/names',
    'workspace/evidence/request{schemaOf}',
    'workspace/evidence/secrets',
    'workspace/evidence/types',
  ],

  workspace: [...GROUND, ...STORE, ...TYPEBOX, 'fastify', 'node:*', 'pino', 'shell'],
  'workspace/evidence': READ_ONLY,
  'workspace/evidence/media': [...READ_ONLY, 'node:child_process{execFile,spawn}'],
  'workspace/evidence/kinds/git': [...READ_ONLY, 'node:child_process{execFile,spawn}'],
  // It builds a private copy of a repository's settings in the temporary folder.
  'workspace/evidence/kinds/sealed': [
    ...READ_ONLY,
    'node:fs/promises{copyFile,mkdir,mkdtemp,rm,utimes,writeFile}',
    'node:os{tmpdir}',
  ],
  access: [...GROUND, ...STORE, 'node:crypto', 'node:fs', 'node:path', 'openid-client'],
  store: [...GROUND, 'better-sqlite3', 'node:*', 'pg'],

  contract: [...TYPEBOX, 'lib', 'node:os', 'node:path'],
  shell: ['lib/glob', 'lib/patch', 'unbash'],
  'shell/mask': ['lib/mask', 'lib/mask-names', 'shell'],
  lib: ['node:*', 'standardwebhooks', 'undici'],
};
