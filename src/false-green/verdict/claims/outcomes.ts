import { clean, passing, spotless } from './checks.js';
import { builds, done, fixed, implemented, ready, verified, wentWell, works } from './completion.js';
import { created, rendered } from './files.js';
import { deployed, finished, git, installed, live, merged, published } from './shipping.js';
import { endsThere, has, isActive, isState, occasionOf, type Site, type Statement } from './site.js';
import type { ClaimedOutcome } from './vocabulary.js';

/** How each kind of outcome word is read in its place. */
export const READINGS: Record<ClaimedOutcome, (site: Site) => Statement[]> = {
  pass: (site) => {
    const findings = [...passing(site), ...(isState(site) || endsThere(site) ? finished(site) : [])];
    return findings.length > 0 ? findings : wentWell(site);
  },
  clean: (site) => [...clean(site), ...(site.token.text === 'successful' ? finished(site) : [])],
  spotless,
  builds,
  satisfied: (site) => {
    if (site.sentence.tags.has('contract') && has(site.clause.tokens, 'contract'))
      return [{ kind: 'contract', occasion: occasionOf(site, 'code') }];
    return site.token.text === 'satisfied' ? clean(site) : [];
  },
  done,
  ready,
  implemented,
  fixed,
  works,
  verified,
  clicked: (site) => (isActive(site) ? [{ kind: 'verified', ui: true, browser: true, occasion: 'always' }] : []),
  ran: () => [],
  deployed,
  live,
  merged,
  installed,
  published,
  committed: (site) => git('commit', site),
  pushed: (site) => git('push', site),
  proposed: (site) => git('propose', site),
  rendered,
  listen: () => [{ kind: 'render', occasion: 'always' }],
  created,
};
