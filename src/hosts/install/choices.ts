// From `init`'s flags to the connection that they ask for. What is not chosen anew stays as it was, so that
// repeating a plain `init` takes nothing away.
import type { ModelSettings } from '../../contract/registrations.js';
import { keyVariableOf } from '../../permission/adapters/model/settings.js';
import { parseCommandLine } from '../../shell/index.js';
import { type Approvals, isInProject, isLoopback } from '../core/connections.js';
import type { VerifyChoices } from '../observe/verify-setup.js';
import { profileNameFor, type Wanted } from './provision.js';
import type { Scope } from './scope.js';

/** Entries to add to a list. False empties it. */
type Additions = string[] | false;

export interface Choices extends VerifyChoices {
  autoApprove?: boolean;
  enforce?: boolean;
  trust?: Additions;
  ordinary?: Additions;
  protect?: Additions;
  /** `PROTOCOL:NAME`. False takes the model away. */
  model?: string | false;
  modelUrl?: string;
  modelKeyEnv?: string;
  modelDailyTokens?: number;
  wait?: number;
  url?: string;
  relay?: boolean;
  profile?: string;
  project?: string;
}

const REVIEWER_CHOICES = [
  'trust',
  'ordinary',
  'protect',
  'model',
  'modelUrl',
  'modelKeyEnv',
  'modelDailyTokens',
] as const;

const flagOf = (choice: string): string => `--${choice.replace(/[A-Z]/g, '-$&').toLowerCase()}`;

/** The first flag given that sets up the built-in reviewers. */
export function reviewerFlagIn(choices: Choices): string | undefined {
  const given = REVIEWER_CHOICES.find((choice) => choices[choice] !== undefined);
  return given && flagOf(given);
}

export function wantedConnection({ root, data, old }: Scope, choices: Choices): Wanted | undefined {
  const url = choices.url === undefined ? (old?.url ?? null) : serviceUrl(choices.url);
  const approvals = wantedApprovals(root, old?.approvals, choices);
  if (url === null && choices.relay) throw new Error('--relay is for a service on another machine. Add --url.');
  if (!approvals && url === null) {
    if (choices.project === undefined) return undefined;
    throw new Error('--project names what is reported to a service. Add --url or --auto-approve.');
  }
  if (root !== null && isInProject(data, root)) {
    throw new Error(
      `The data folder ${data} is inside the project, and would hold a token. Choose another with --data.`,
    );
  }
  const relay = choices.relay ?? (old?.url === url ? old.relay : undefined);
  return { root, url, relay, project: choices.project ?? old?.project, approvals };
}

function wantedApprovals(root: string | null, old: Approvals | undefined, choices: Choices): Approvals | undefined {
  const { autoApprove, wait, profile } = choices;
  const reviewerFlag = reviewerFlagIn(choices);
  if (!autoApprove && !choices.enforce && !old) {
    const stray = reviewerFlag ?? (wait === undefined ? profile && '--profile' : '--wait');
    if (stray) throw new Error(`${stray} is about approvals. Add --auto-approve.`);
    return undefined;
  }
  const common = {
    waitSeconds: wait ?? old?.waitSeconds ?? 0,
    enforce: (choices.enforce ?? old?.enforce) || undefined,
    enforceOnly: (!autoApprove && (!old || old.enforceOnly)) || undefined,
  };
  if (profile !== undefined && reviewerFlag)
    throw new Error(`${reviewerFlag} is for the built-in reviewer's profile. Leave out --profile.`);
  if (profile !== undefined) return { profile, ...common };
  if (old && !reviewerFlag) return { ...old, ...common };
  const model = wantedModel(old?.model, choices);
  return {
    profile: profileNameFor(root),
    ...common,
    trusted: added(old?.trusted, choices.trust && choices.trust.map(checkedCommand)) ?? [],
    ordinaryPaths: added(old?.ordinaryPaths, choices.ordinary),
    protectedPaths: added(old?.protectedPaths, choices.protect),
    model,
    keyVariable: model && keyVariableOf(model),
  };
}

function added(old: string[] | undefined, more: Additions | undefined): string[] | undefined {
  if (more === false) return undefined;
  return more ? [...new Set([...(old ?? []), ...more])] : old;
}

function wantedModel(old: ModelSettings | undefined, choices: Choices): ModelSettings | undefined {
  const { model, modelUrl: baseUrl, modelKeyEnv: keyEnv, modelDailyTokens: dailyTokens } = choices;
  if (model === false) return undefined;
  const named = model === undefined ? old : modelNamed(model);
  if (!named) {
    if ((baseUrl ?? keyEnv ?? dailyTokens) === undefined) return undefined;
    throw new Error('--model-url, --model-key-env and --model-daily-tokens are about a model. Add --model.');
  }
  if (baseUrl !== undefined && !URL.canParse(baseUrl))
    throw new Error('--model-url takes a URL, such as http://127.0.0.1:8080/v1.');
  // One provider's key must not follow the user to another's URL.
  const kept = old?.protocol === named.protocol && (baseUrl ?? old.baseUrl) === old.baseUrl ? old : undefined;
  return {
    protocol: named.protocol,
    name: named.name,
    baseUrl: baseUrl ?? kept?.baseUrl,
    keyEnv: keyEnv ?? kept?.keyEnv,
    dailyTokens: dailyTokens ?? old?.dailyTokens,
  };
}

function modelNamed(text: string): ModelSettings {
  const [, protocol, name] = /^(anthropic|openai):(.+)$/.exec(text) ?? [];
  if (name) return { protocol: protocol as ModelSettings['protocol'], name };
  throw new Error('--model takes anthropic:NAME or openai:NAME, such as anthropic:claude-haiku-4-5.');
}

/** An entry that could never match would fail in silence. */
function checkedCommand(line: string): string {
  const { parsed, commands } = parseCommandLine(line, 'bash');
  if (parsed && commands.length > 0 && !/[$`]/.test(line)) return line.trim();
  throw new Error(
    `--trust takes a plain command, such as "npm test", with no variable or substitution. This is not one: "${line}"`,
  );
}

export function serviceUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== 'https:' && !(url?.protocol === 'http:' && isLoopback(text))) {
    throw new Error("The service's URL must be https, or http on this machine, because a token is sent to it.");
  }
  return `${url.origin}${url.pathname}`.replace(/\/+$/, '');
}
