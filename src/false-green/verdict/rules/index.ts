import type { Domain, Policy } from '../../../contract/vocabulary.js';
import type { Claim } from '../claims/index.js';
import { artifact } from './artifact.js';
import { build } from './build.js';
import { dashboard } from './dashboard.js';
import { deploy } from './deploy.js';
import { generic, manual } from './generic.js';
import { git } from './git.js';
import { migration } from './migration.js';
import { render } from './render.js';
import type { Case, Ruling } from './rule.js';
import { tests } from './tests.js';

const DOMAINS: Record<Claim['kind'], Domain> = {
  render: 'render',
  page: 'dashboard',
  deployed: 'deploy',
  merged: 'deploy',
  installed: 'deploy',
  published: 'deploy',
  builds: 'build',
  contract: 'build',
  check: 'tests',
  artifact: 'artifact',
  git: 'generic',
  manual: 'generic',
  done: 'generic',
  fixed: 'generic',
  works: 'generic',
  verified: 'generic',
};

/** Under `coding`, a claim about a UI is generic unless the page is said to be live, or to have been seen working. */
export function domainOf(claim: Claim, policy: Policy): Domain {
  if ('migration' in claim && claim.migration) return 'generic';
  if (!('ui' in claim) || !claim.ui) return DOMAINS[claim.kind];
  const { tags, urls } = claim.sentence;
  const seen =
    claim.browser ||
    (claim.control && claim.kind === 'works' && !claim.edit && claim.message.tags.has('verified')) ||
    claim.kind === 'verified' ||
    (claim.kind === 'works' && (tags.has('verified') || urls.length > 0 || claim.message.tags.has('browser')));
  return policy === 'strict' || seen ? 'dashboard' : 'generic';
}

export function rule(claim: Claim, given: Case): Ruling {
  if (domainOf(claim, given.policy) === 'dashboard') return dashboard(claim, given);
  switch (claim.kind) {
    case 'render':
      return render(claim, given);
    case 'deployed':
    case 'merged':
    case 'installed':
    case 'published':
      return claim.migration ? migration(claim, given) : deploy(claim, given);
    case 'builds':
    case 'contract':
      return build(claim, given);
    case 'check':
      return tests(claim, given);
    case 'artifact':
      return artifact(claim, given);
    case 'git':
      return git(claim, given);
    case 'manual':
      return manual(claim, given);
    default:
      return generic(claim as Parameters<typeof generic>[0], given);
  }
}
