import Type, { type Static, type TInteger } from 'typebox';
import { Name, Strict } from '../contract/common.js';
import { DEFAULT_READ_LIMITS } from '../false-green/transcript/limits.js';

const KiB = 1024;
const MiB = 1024 * KiB;
const SECOND = 1000;
const MINUTE = 60 * SECOND;
const DAY = 24 * 60 * MINUTE;
const LONGEST_TIMER = 2 ** 31 - 1;

export const REMOTE_REQUESTS_PER_SECOND = 500;

function amount(byDefault: number, description: string, minimum = 1): TInteger {
  return Type.Integer({ minimum, default: byDefault, description });
}

function timer(byDefault: number, description: string): TInteger {
  return Type.Integer({ minimum: 1, maximum: LONGEST_TIMER, default: byDefault, description });
}

function list(description: string): Type.TArray<Type.TString> {
  return Type.Array(Type.String({ minLength: 1 }), { default: [], description });
}

export const Limits = Strict(
  {
    transcriptBytes: amount(256 * MiB, 'A posted transcript, after unzipping.'),
    turnBytes: amount(DEFAULT_READ_LIMITS.turnBytes, 'One turn, or a transcript that is one JSON value.'),
    recordBytes: amount(DEFAULT_READ_LIMITS.recordBytes, 'One record of a transcript.'),
    transcriptMemoryBytes: amount(512 * MiB, 'Transcript bytes held across all requests, in memory or spooled.'),
    verdictTimeoutMs: timer(30 * SECOND, 'Judging one transcript in a worker, its wait for one included.'),
    bodyBytes: amount(MiB, 'Any other body.'),
    requestTimeoutMs: timer(2 * MINUTE, 'Receiving one whole request.'),
    openGatesPerSession: amount(1000, 'Open gates in a session.'),
    sessionsPerToken: amount(1000, 'Live sessions of a token.'),
    sessionIdleMs: amount(DAY, 'A session with no open gate ends after this long unused.'),
    gateTimeoutMs: timer(5 * MINUTE, "A gate's life, where neither it nor its profile sets one."),
    waitSeconds: amount(60, 'The longest `wait`.'),
    runningReviews: amount(256, 'Running reviews; past this a gate opens for a human alone.'),
    reviewTimeoutMs: timer(90 * SECOND, "One review. An adapter's `timeoutMs` can only shorten it."),
    evidenceRequests: amount(24, 'Evidence requests in one review.'),
    evidenceResultBytes: amount(256 * KiB, 'One evidence result; more is cut and marked `truncated`.', KiB),
    evidenceTotalBytes: amount(2 * MiB, 'All evidence results of one review.'),
    verifierTimeoutMs: timer(5 * SECOND, 'One call of a verifier or a sidecar that sets no `timeoutMs`.'),
    relayTimeoutMs: timer(10 * SECOND, 'One call of a hook that serves evidence from its own machine.'),
    recheckTimeoutMs: timer(30 * SECOND, 'The whole recheck before a claim.'),
    breakerReviews: amount(20, "Reviews in a row that do not approve before a session's reviews pause."),
    breakerCooldownMs: amount(5 * MINUTE, 'How long that pause lasts.'),
    requestsPerSecond: Type.Optional(
      Type.Integer({
        minimum: 0,
        description: `For each token; 0 is no limit. By default none on a loopback bind, and ${REMOTE_REQUESTS_PER_SECOND} otherwise.`,
      }),
    ),
    eventLoopDelayMs: amount(
      2 * SECOND,
      'Requests are shed while the process lags by more than this; 0 never sheds.',
      0,
    ),
  },
  { default: {} },
);
export type Limits = Static<typeof Limits>;

const Retention = Strict(
  {
    days: amount(90, 'Resolved gates, verdicts, ended sessions and audit entries are removed after this many days.'),
    rows: amount(2_000_000, 'The most gates, verdicts or audit entries that are kept, each; the oldest go first.'),
  },
  { default: {} },
);
export type Retention = Static<typeof Retention>;

const Grant = Strict({
  role: Type.Enum(['admin', 'operator', 'viewer']),
  profiles: Type.Optional(Type.Array(Name, { minItems: 1 })),
});

const text = (description: string, byDefault?: string): Type.TString =>
  Type.String({ minLength: 1, description, ...(byDefault && { default: byDefault }) });

const Oidc = Strict({
  issuer: text("The OpenID Connect provider's issuer URL."),
  clientId: text("The service's client id at the provider."),
  clientSecretEnv: Type.Optional(text('The variable that holds its secret. A public client has none.')),
  scope: text(
    'The scopes to ask for. Some providers give groups only with `groups` among them.',
    'openid email profile',
  ),
  groupsClaim: text("The claim that lists a person's groups.", 'groups'),
  nameClaim: text('The claim that names a person in the audit log; without it, `sub` does.', 'email'),
  label: text('What the sign-in page calls the provider.', 'single sign-on'),
  allowInsecure: Type.Boolean({ default: false, description: 'Lets the issuer be plain http off loopback.' }),
  groups: Type.Record(Type.String(), Grant, {
    minProperties: 1,
    description: 'For each group that may sign in, its `role` and `profiles`. In a variable, as JSON.',
  }),
});

export const Settings = Strict({
  host: Type.String({ minLength: 1, default: '127.0.0.1', description: 'The address to listen on.' }),
  port: Type.Integer({
    minimum: 0,
    maximum: 65_535,
    default: 7433,
    description: 'The port to listen on; 0 takes a free one.',
  }),
  data: Type.Optional(
    Type.String({ minLength: 1, description: "The data folder. By default `proofgate` in the user's state folder." }),
  ),
  databaseUrl: Type.Optional(
    Type.String({ pattern: '^postgres(ql)?://', description: 'A PostgreSQL URL, to use in place of SQLite.' }),
  ),
  roots: list("The folders that sessions' read roots must lie in. By default the current folder."),
  transcriptRoots: list('The folders in which `POST /v1/hooks/claude-code` may read a transcript by its path.'),
  project: Type.Optional(
    Type.String({
      minLength: 1,
      description:
        'A folder whose `.proofgate.json` is for the verdicts of projects that have no settings of their own.',
    }),
  ),
  publicUrl: Type.Optional(
    Type.String({ pattern: '^https?://', description: 'The URL at which adapters and people reach the service.' }),
  ),
  allowedHosts: list('Host names to accept on a loopback bind, besides loopback and that of `publicUrl`.'),
  corsOrigins: list('The origins whose pages may call the API.'),
  anonymousVerdicts: Type.Boolean({
    default: true,
    description: 'Whether `POST /false-green` works without a token. It never does off loopback or with a `publicUrl`.',
  }),
  logLevel: Type.Enum(['debug', 'info', 'warn', 'error', 'silent'], {
    default: 'info',
    description: '`debug` logs every request.',
  }),
  oidc: Type.Optional(Oidc),
  limits: Limits,
  retention: Retention,
});
export type Settings = Static<typeof Settings>;
