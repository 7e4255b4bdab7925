import { realpathSync } from 'node:fs';
import type { Logger } from 'pino';
import type { Config } from './config/load.js';
import type { ProjectDefinition } from './contract/registrations.js';
import { Intake } from './false-green/service/intake.js';
import { Judge } from './false-green/service/judge.js';
import { Projects, projectFault } from './false-green/service/project-settings.js';
import { createOutbound, type Outbound } from './lib/outbound/index.js';
import { createMetrics, type Metrics } from './operations/metrics.js';
import { BUILTIN_ADAPTERS } from './permission/adapters/index.js';
import type { GatesContext } from './permission/gates/context.js';
import { Guesses } from './permission/gates/guesses.js';
import { SessionLocks } from './permission/gates/locks.js';
import { resolveGate } from './permission/gates/resolve.js';
import { describeRule } from './permission/gates/rules.js';
import type { ReviewContext } from './permission/review/context.js';
import { VerifierModules } from './permission/review/modules.js';
import { planReviews } from './permission/review/plan.js';
import { Tasks } from './permission/review/tasks.js';
import { openFeed } from './store/feed.js';
import { reviewStore } from './store/review-store.js';
import type { Store } from './store/store.js';
import { completeOldRows } from './store/upgrade.js';
import { createWorkspaces, type Workspaces } from './workspace/workspaces.js';

/** The service's parts, joined. Routes get this and nothing else. */
export interface Service {
  config: Config;
  log: Logger;
  store: Store;
  outbound: Outbound;
  workspaceOf: Workspaces['workspaceOf'];
  relay: Workspaces['relay'];
  gates: GatesContext;
  reviews: ReviewContext;
  intake: Intake;
  judge: Judge;
  projects: Projects;
  metrics: Metrics;
  close(): Promise<void>;
}

export async function assembleService(
  config: Config,
  store: Store,
  log: Logger,
  serviceUrl: () => string,
): Promise<Service> {
  const { limits } = config;
  for (const { kind, name, definition } of config.declarations) {
    const fault = kind === 'project' && projectFault(definition as ProjectDefinition);
    if (fault) throw new Error(`${config.file}: project ${name}: ${fault}`);
  }
  await completeOldRows(store, describeRule);
  const judge = new Judge(limits);
  const feed = await openFeed(store);
  const outbound = createOutbound();
  const ownFiles = [config.data, config.file].filter((path) => path !== undefined).map((path) => realpathSync(path));
  const { resolveRoot, workspaceOf, stampFiles, relay } = createWorkspaces(config, store, outbound, ownFiles);

  const gates: GatesContext = {
    store,
    feed,
    limits,
    locks: new SessionLocks(),
    guesses: store.dialect === 'sqlite' ? new Guesses() : undefined,
    resolveRoot,
    stampFiles,
    planReviews: (opening) => planReviews(reviews, opening),
  };
  const reviews: ReviewContext = {
    store: reviewStore(store),
    builtins: BUILTIN_ADAPTERS,
    feed,
    limits,
    log,
    outbound,
    modules: new VerifierModules(),
    tasks: new Tasks(log),
    serviceUrl,
    workspaceOf,
    approveOnce: (gate, { basis, reviewIds, recheckedAt }) =>
      resolveGate(gates, gate, { source: 'classifier', basis, reviewIds, recheckedAt }),
  };

  return {
    config,
    log,
    store,
    outbound,
    workspaceOf,
    relay,
    gates,
    reviews,
    intake: new Intake(limits),
    judge,
    projects: new Projects(store, judge, config.project),
    metrics: createMetrics(store),
    async close() {
      feed.close();
      await reviews.tasks.stop();
      await Promise.all([reviews.modules.close(), outbound.close()]);
    },
  };
}
