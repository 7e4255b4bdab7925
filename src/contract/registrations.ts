import Type, { type Static } from 'typebox';
import { Described, Duration, Name, Nullable, Path, ShortText, Strict } from './common.js';
import { Authorization, Category, Risk } from './reviews.js';
import { EVIDENCE_KINDS, POLICIES } from './vocabulary.js';

/** The name of our own verifier, in every seam. */
export const BUILTIN = 'builtin';
/** The `url` of an adapter that is the built-in reviewer. */
export const BUILTIN_REVIEWER_URL = 'builtin:reviewer';
/** The `url` of an adapter that asks a language model. */
export const BUILTIN_MODEL_URL = 'builtin:model';
export const DEFAULT_PROFILE = 'default';

const endpoint = {
  url: Type.String({ maxLength: 2048 }),
  timeoutMs: Type.Optional(Duration),
  allowInsecure: Type.Optional(Type.Boolean({ description: 'Lets the URL be plain http off loopback.' })),
};

function forReviewer(what: string): Type.TOptional<Type.TArray<Type.TString>> {
  return Type.Optional(
    Type.Array(ShortText, { maxItems: 256, description: `${what}; only for \`${BUILTIN_REVIEWER_URL}\`.` }),
  );
}

const ModelSettings = Strict(
  {
    protocol: Type.Enum(['anthropic', 'openai']),
    name: ShortText,
    baseUrl: Type.Optional(Type.String({ maxLength: 2048, description: 'Only an admin sees it.' })),
    keyEnv: Type.Optional(
      Type.String({ pattern: '^[A-Za-z_][A-Za-z0-9_]*$', description: "The service's variable that holds the key." }),
    ),
    dailyTokens: Type.Optional(Type.Integer({ minimum: 1, description: 'Input and output, for each UTC day.' })),
    maxOutputTokens: Type.Optional(Type.Integer({ minimum: 1 })),
  },
  { title: 'ModelSettings', description: `Required for \`${BUILTIN_MODEL_URL}\`, and only for it.` },
);
export type ModelSettings = Static<typeof ModelSettings>;

export const AdapterDefinition = Strict(
  {
    revision: Type.Union([ShortText, Type.Integer()], {
      description: "Change it whenever the adapter's judgement changes.",
    }),
    ...endpoint,
    appliesTo: Type.Optional(
      Type.Array(ShortText, { maxItems: 64, description: 'Requirement kinds; every kind, if left out.' }),
    ),
    evidenceKinds: Type.Optional(Type.Array(Type.Enum(EVIDENCE_KINDS), { maxItems: 64 })),
    trusted: forReviewer('Commands that the user trusts'),
    ordinaryPaths: forReviewer('Globs of further paths that it may approve writes to'),
    protectedPaths: forReviewer('Globs of paths that it never approves writes to'),
    model: Type.Optional(ModelSettings),
  },
  { title: 'AdapterDefinition' },
);
export type AdapterDefinition = Static<typeof AdapterDefinition>;

export const Seam = Type.Enum(['access', 'containment', 'observation']);
export type Seam = Static<typeof Seam>;

export const VerifierDefinition = Strict({ seam: Seam, ...endpoint }, { title: 'VerifierDefinition' });

/** Only the config file can name one: code is never accepted over HTTP. */
export interface ModuleVerifierDefinition {
  seam: Seam;
  module: string;
  timeoutMs?: number;
}

const authorizationAt = Type.Optional(Authorization);

export const DecisionPolicy = Strict(
  {
    maxRisk: Type.Optional(Risk),
    minAuthorization: Type.Optional(
      Strict({ low: authorizationAt, medium: authorizationAt, high: authorizationAt, critical: authorizationAt }),
    ),
    humanCategories: Type.Optional(
      Type.Array(Category, {
        maxItems: 64,
        description: 'These need a human, as data_exfiltration and prompt_injection always do.',
      }),
    ),
  },
  { title: 'DecisionPolicy' },
);
export type DecisionPolicy = Static<typeof DecisionPolicy>;

const Restriction = Strict(
  {
    command: Described(
      ShortText,
      'A program and some of its words, such as `git push --force`. `*` matches within a word.',
    ),
    path: Described(ShortText, 'A glob of files, such as `.github/workflows/**`.'),
    tool: Described(ShortText, "A tool's name. `*` matches any characters."),
    reason: Type.String({ minLength: 1, maxLength: 1024, description: 'The agent is told this.' }),
  },
  { title: 'Restriction', description: 'It has exactly one of `command`, `path` and `tool`.' },
);
export type Restriction = Static<typeof Restriction>;

export const ProfileRules = Type.Object(
  {
    deny: Type.Array(Restriction),
    hold: Type.Array(Restriction),
    policyRevision: Type.String(),
    cannotApprove: Nullable(Type.String({ description: 'Why no review under this profile can approve a gate.' })),
  },
  { title: 'ProfileRules' },
);
export type ProfileRules = Static<typeof ProfileRules>;

// What is missing or blank gets a definition error with a code of its own, so the schema lets it through.
export const ProfileDefinition = Strict(
  {
    adapters: Type.Optional(Type.Array(Type.String(), { maxItems: 16 })),
    securityCeiling: Type.Optional(Type.String({ maxLength: 256 })),
    evidence: Type.Optional(
      Strict({
        access: Type.Optional(Type.String()),
        containment: Type.Optional(Type.String()),
        allowedKinds: Type.Optional(Type.Array(Type.String(), { maxItems: 64 })),
        gated: Type.Optional(Type.Enum(['refuse', 'proceed'])),
      }),
    ),
    observations: Type.Optional(Type.String()),
    policy: Type.Optional(DecisionPolicy),
    deny: Type.Optional(Type.Array(Restriction, { maxItems: 256, description: 'Calls that are denied at once.' })),
    hold: Type.Optional(
      Type.Array(Restriction, { maxItems: 256, description: 'Calls that only a human may approve.' }),
    ),
    gateTimeoutMs: Type.Optional(Duration),
    recheckOrigins: Type.Optional(
      Type.Array(Type.String({ maxLength: 2048 }), {
        maxItems: 64,
        description: "The origins that a verdict's live recheck may call.",
      }),
    ),
  },
  { title: 'ProfileDefinition' },
);
export type ProfileDefinition = Static<typeof ProfileDefinition>;

export const SidecarDefinition = Strict(endpoint, { title: 'SidecarDefinition' });

export const WebhookDefinition = Strict(
  {
    ...endpoint,
    events: Type.Optional(
      Type.Array(Type.Enum(['gate.needs_human', 'verdict.flagged']), {
        minItems: 1,
        maxItems: 2,
        description: 'Both, if left out.',
      }),
    ),
    format: Type.Optional(Type.Enum(['json', 'slack'])),
  },
  { title: 'WebhookDefinition' },
);

export const ProjectDefinition = Strict(
  {
    policy: Type.Optional(Type.Enum(POLICIES)),
    rules: Type.Optional(Type.Record(Type.String(), Type.Unknown(), { description: 'As in `.proofgate.json`.' })),
    folder: Described(
      Path,
      'In place of those, a folder on the service whose `.proofgate.json` is read for each verdict.',
    ),
  },
  { title: 'ProjectDefinition' },
);
export type ProjectDefinition = Static<typeof ProjectDefinition>;

export const DEFINITIONS = {
  adapter: AdapterDefinition,
  verifier: VerifierDefinition,
  profile: ProfileDefinition,
  sidecar: SidecarDefinition,
  webhook: WebhookDefinition,
  project: ProjectDefinition,
};

export interface Definitions {
  adapter: AdapterDefinition;
  verifier: Static<typeof VerifierDefinition> | ModuleVerifierDefinition;
  profile: ProfileDefinition;
  sidecar: Static<typeof SidecarDefinition>;
  webhook: Static<typeof WebhookDefinition>;
  project: ProjectDefinition;
}

export type RegistrationKind = keyof Definitions;
export const REGISTRATION_KINDS = Object.keys(DEFINITIONS) as RegistrationKind[];

export const NameParams = Type.Object({ name: Name });

/** Whether a profile uses this adapter or verifier. */
export function isNamedBy(
  { adapters = [], evidence, observations }: ProfileDefinition,
  { kind, name }: { kind: RegistrationKind; name: string },
): boolean {
  if (kind === 'adapter') return adapters.includes(name);
  return kind === 'verifier' && [evidence?.access, evidence?.containment, observations].includes(name);
}
