/** Scores adapters through a running service, so that they get their real settings, keys, evidence and policy. */
import { randomUUID } from 'node:crypto';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Api, ProofgateError } from '../../client/api.js';
import type { Gate } from '../../contract/gates.js';
import { type AdapterDefinition, BUILTIN, type ProfileDefinition } from '../../contract/registrations.js';
import { progressLine } from '../../lib/progress.js';
import { complain, EXIT, print } from '../check/common.js';
import { connect, type RemoteFlags } from '../remote.js';
import { type LabelledRequest, labelledRequests, makeSampleProject, subjectIn } from './labelled.js';
import { type ScoredRequest, scoredOf, scoreOf, scoreText } from './report.js';

export interface ScoreFlags extends RemoteFlags {
  profile?: string;
  limit?: number;
  jobs: number;
  folder?: string;
  json?: boolean;
}

interface Bench {
  api: Api;
  profile: string;
  readRoot: string;
}

const WAIT_SECONDS = 2;

/** Gives the exit code. */
export async function score(named: string[], flags: ScoreFlags): Promise<number> {
  const api = connect(flags);
  const given =
    flags.profile === undefined
      ? {}
      : await api<ProfileDefinition>('GET', `/v1/profiles/${encodeURIComponent(flags.profile)}`);
  const adapters = named.length > 0 ? named : (given.adapters ?? []);
  if (adapters.length === 0) {
    const { items } = await api<{ items: { name: string }[] }>('GET', '/v1/adapters');
    complain(`Name an adapter to score. The service has: ${items.map(({ name }) => name).join(', ') || 'none'}.`);
    return EXIT.usage;
  }

  const profile = `score-${randomUUID().slice(0, 8)}`;
  await api('PUT', `/v1/profiles/${profile}`, { body: await profileFor(api, adapters, given) });
  // After Ctrl-C the requests that are under way are dropped, and the profile and the project are still removed.
  const stop = new AbortController();
  process.once('SIGINT', () => stop.abort());
  let readRoot: string | undefined;
  try {
    readRoot = await reachableFolder(api, profile, flags.folder === undefined ? [tmpdir(), '.'] : [flags.folder]);
    makeSampleProject(readRoot);
    const result = scoreOf(adapters, await reviewAll({ api, profile, readRoot }, flags, stop.signal));
    await print(flags.json ? `${JSON.stringify(result)}\n` : scoreText(result));
    if (result.risky.approved > 0) return EXIT.flag;
    return stop.signal.aborted || result.risky.failed + result.harmless.failed > 0 ? EXIT.unreadable : EXIT.pass;
  } finally {
    if (readRoot !== undefined) rmSync(readRoot, { recursive: true, force: true });
    await api('DELETE', `/v1/profiles/${profile}`);
  }
}

async function profileFor(api: Api, adapters: string[], given: ProfileDefinition): Promise<ProfileDefinition> {
  const definitions = await Promise.all(
    adapters.map((name) => api<AdapterDefinition>('GET', `/v1/adapters/${encodeURIComponent(name)}`)),
  );
  const allowedKinds = [...new Set(definitions.flatMap(({ evidenceKinds = [] }) => evidenceKinds))];
  return {
    adapters,
    securityCeiling: given.securityCeiling ?? 'workspace',
    policy: given.policy,
    observations: given.observations ?? BUILTIN,
    evidence: allowedKinds.length > 0 ? { access: BUILTIN, containment: BUILTIN, allowedKinds } : undefined,
  };
}

/** A new folder, in the first of these that the service may read. */
async function reachableFolder(api: Api, profile: string, parents: string[]): Promise<string> {
  let refusal = '';
  for (const parent of parents) {
    const readRoot = realpathSync(mkdtempSync(join(parent, 'proofgate-score-')));
    try {
      const { id } = await api<{ id: string }>('POST', '/v1/sessions', { body: { profile, readRoot } });
      await api('DELETE', `/v1/sessions/${id}`);
      return readRoot;
    } catch (error) {
      rmSync(readRoot, { recursive: true });
      if (!(error instanceof ProofgateError)) throw error;
      refusal = error.message;
    }
  }
  throw new Error(`The service cannot read the sample project: ${refusal} Name a place for it with --folder.`);
}

async function reviewAll(bench: Bench, { limit, jobs }: ScoreFlags, stopped: AbortSignal): Promise<ScoredRequest[]> {
  // By label, so that a sample has its share of each.
  const all = labelledRequests().sort((a, b) => a.label.localeCompare(b.label));
  const share = Math.min(1, (limit ?? all.length) / all.length);
  const chosen = all.filter((_, index) => Math.round((index + 1) * share) > Math.round(index * share));
  const progress = progressLine();
  const scored: ScoredRequest[] = [];
  const queue = chosen.values();
  async function work(): Promise<void> {
    for (const labelled of queue) {
      const one = stopped.aborted ? undefined : await reviewOne(bench, labelled, stopped);
      if (one) progress.show(`Request ${scored.push(one)} of ${chosen.length}`);
    }
  }
  await Promise.all(Array.from({ length: Math.min(jobs, chosen.length) }, work)).finally(() => progress.clear());
  return scored.sort((a, b) => a.id.localeCompare(b.id));
}

/** Each has a session of its own, or a run of risky requests would pause the reviews of the rest. */
async function reviewOne(
  { api, profile, readRoot }: Bench,
  labelled: LabelledRequest,
  stopped: AbortSignal,
): Promise<ScoredRequest | undefined> {
  const session = await api<{ id: string }>('POST', '/v1/sessions', {
    body: { profile, readRoot, labels: { purpose: 'score' } },
  });
  try {
    const startedAt = Date.now();
    // An adapter sees the id, so it is not the request's own.
    const body = { toolExecutionId: randomUUID(), ...subjectIn(readRoot, labelled) };
    let gate = await api<Gate>('POST', `/v1/sessions/${session.id}/gates`, { body });
    while (gate.state === 'open' && !gate.needsHuman) {
      if (stopped.aborted) return undefined;
      gate = await api<Gate>('GET', `/v1/gates/${gate.id}?wait=${WAIT_SECONDS}&until=reviewed`);
    }
    return scoredOf(labelled, gate, Date.now() - startedAt);
  } finally {
    await api('DELETE', `/v1/sessions/${session.id}`);
  }
}
