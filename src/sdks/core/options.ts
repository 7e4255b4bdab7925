import { randomUUID } from 'node:crypto';
import type { Api } from '../../client/api.js';
import type { Verdict } from '../../contract/verdicts.js';
import { POLICIES, type Policy } from '../../contract/vocabulary.js';
import { checkRules } from '../../false-green/settings/rules.js';
import { readProjectSettings, type StopSettings } from '../../false-green/settings/settings.js';
import { expecting, objectOf, oneOf, text, wholeNumber } from '../../false-green/settings/shapes.js';
import type { ToolNames } from '../../false-green/transcript/index.js';
import type { TeamRules } from '../../false-green/verdict/options.js';
import { isLoopback } from '../../hosts/core/connections.js';
import { connect, localApi } from '../../hosts/core/local-service.js';
import { dataFolderOf, realPath } from '../../hosts/core/places.js';
import { DEFAULT_POLICY, stopRulesOf } from '../../hosts/core/stop.js';

export interface ProofgateOptions {
  /** By default `PROOFGATE_URL`, or else the service that runs from this user's data folder. */
  url?: string;
  /** An agent token; by default `PROOFGATE_TOKEN`. Without one, gated calls are refused and verdicts are not stored. */
  token?: string;
  /** The profile that reviews the calls. `default` asks an operator. */
  profile?: string;
  /** The folder that the tools work in; by default the current one. */
  cwd?: string;
  /** Names the conversation, so that another process which resumes it finds its gates again. */
  session?: string;
  /** How long a gate stays open; by default as long as its profile says. */
  waitSeconds?: number;
  /** These three are by default those of the project's `.proofgate.json`. */
  policy?: Policy;
  rules?: TeamRules;
  maxBlocks?: number;
  onVerdict?: (verdict: Verdict) => void;
  /** Hears of a turn that could not be judged or stored, or that is still flagged. By default a process warning. */
  onNotice?: (notice: string) => void;
}

/** The options with their defaults. */
export interface SdkSetup extends Pick<ProofgateOptions, 'session' | 'waitSeconds' | 'rules' | 'onVerdict'> {
  sdk: string;
  /** Absent without a token. */
  api: Api | undefined;
  profile: string;
  cwd: string;
  readRoot: string | undefined;
  /** For a conversation that neither the options nor the SDK name. */
  ownSession: string;
  /** From the options alone: the agent can write to `.proofgate.json`, so that has no say in a gate. */
  gateTools: ToolNames | undefined;
  policy: Policy;
  stop: Required<StopSettings>;
  onNotice: (notice: string) => void;
}

const WEEK_SECONDS = 7 * 24 * 3600;
const callback = expecting('a function', (value) => typeof value === 'function');

const checkOptions = objectOf<ProofgateOptions>({
  url: expecting('an http or https URL', (url) => typeof url === 'string' && /^https?:/.test(url) && URL.canParse(url)),
  token: text,
  profile: text,
  cwd: text,
  session: text,
  waitSeconds: wholeNumber(1, WEEK_SECONDS),
  policy: oneOf(POLICIES),
  rules: checkRules,
  maxBlocks: wholeNumber(0, 100),
  onVerdict: callback,
  onNotice: callback,
});

/** The project's settings are read now, so that the agent cannot change those that judge it. */
export function setUp(sdk: string, options: ProofgateOptions): SdkSetup {
  const { url = process.env.PROOFGATE_URL || undefined, token = process.env.PROOFGATE_TOKEN || undefined } = options;
  const fault = checkOptions({ ...options, url, token }, 'options');
  if (fault) throw new TypeError(`${fault}.`);
  const cwd = realPath(options.cwd ?? '.');
  const settings = readProjectSettings(cwd);
  return {
    ...options,
    sdk,
    api: token === undefined ? undefined : apiOf(url?.replace(/\/+$/, ''), token),
    profile: options.profile ?? 'default',
    cwd,
    // A service on another machine would read another folder of the same name.
    readRoot: url === undefined || isLoopback(url) ? cwd : undefined,
    ownSession: randomUUID(),
    gateTools: options.rules?.tools,
    policy: options.policy ?? settings.policy ?? DEFAULT_POLICY,
    rules: { ...settings.rules, ...options.rules },
    stop: stopRulesOf({ ...settings.stop, maxBlocks: options.maxBlocks ?? settings.stop.maxBlocks }),
    onNotice: options.onNotice ?? ((notice) => process.emitWarning(notice, 'Proofgate')),
  };
}

/** The data folder's service proves itself for each call, since it may have been restarted or replaced. */
function apiOf(url: string | undefined, token: string): Api {
  const data = dataFolderOf(undefined);
  return async (method, path, options) => {
    const api = await (url === undefined ? localApi(data, token) : connect(data, { url, token, path: '' }));
    return api(method, path, options);
  };
}
