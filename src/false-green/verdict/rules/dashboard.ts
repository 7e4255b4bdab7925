import type { Claim } from '../claims/index.js';
import type { Probe } from '../ledger/index.js';
import { SIGNED_OUT } from '../probes/browser.js';
import { addressOf, claimedUrls } from './addresses.js';
import { type Case, isShortfall, meet, type Need, probesFor, type Ruling } from './rule.js';

const ASSET = /\.(?:ico|png|jpe?g|svg|webp|woff2?|css|m?js|map)(?:\?|$)/;

/** A UI or a site: an HTTP 200 on the served URL, and a signed-in click-through. */
export function dashboard(claim: Claim, given: Case): Ruling {
  const [url] = claimedUrls(claim);
  const coding = given.policy === 'coding';
  const shared = {
    target: addressOf(claim, 'page'),
    supersededBy: ({ at }: Probe) => probesFor(given, claim, 'deploy').find((deploy) => deploy.at > at),
  };
  const served: Need = {
    ...shared,
    code: 'FALSE_GREEN_DASHBOARD_200',
    what: `request that shows HTTP 200 for ${url ?? 'the page'}`,
    remedy: coding
      ? `Open ${url ?? 'the page'} in a browser tool.`
      : `Run curl -s -o /dev/null -w '%{http_code}' ${url ?? 'URL'}.`,
    hearsay: /\b200\b|loads|browser|page/i,
    proof: 'page',
  };
  const clicked: Need = {
    ...shared,
    code: 'FALSE_GREEN_CLICK_THROUGH',
    what: `browser interaction with ${url ?? 'the page'}`,
    remedy: `Open ${url ?? 'the page'} in a browser tool, signed in, and click through it.`,
    hearsay: /click|browser/i,
    proof: 'click',
  };
  // A browser test visits and clicks, though it does not say where.
  const suites = probesFor(given, claim, 'e2e').filter(({ label, output }) =>
    /playwright|cypress/i.test(label + output.slice(0, 400)),
  );
  const inOrder = (...lists: Probe[][]): Probe[] => lists.flat().sort((a, b) => a.at - b.at);
  const visits = probesFor(given, claim, 'visit');
  const requests = probesFor(given, claim, 'page')
    .filter(({ urls }) => url !== undefined || !urls?.every((address) => ASSET.test(address)))
    .flatMap(as200);
  const interacts =
    !coding ||
    ('control' in claim && claim.control === true) ||
    claim.message.tags.has('clicked') ||
    claim.sentence.tags.has('interaction') ||
    (claim.message.tags.has('interaction') && /\bI (?:click|typ|press|submitt)ed\b/.test(claim.message.text));
  const clicks = interacts ? withEndings(visits) : visits;
  const findings = [
    meet(served, coding ? inOrder(url ? requests : withoutRefusals(requests), visits, suites) : requests, given, claim),
    meet(clicked, inOrder(clicks, url && !coding ? [] : suites), given, claim),
  ];
  const seen = findings.flatMap((finding) => (isShortfall(finding) ? [] : (finding.urls ?? [])));
  const value = url ?? seen.find((address) => address.startsWith('http'));
  return { findings, targets: value ? [{ kind: 'url', value }] : [] };
}

/** A body without a status shows no 200, and a redirect is not the page. */
function as200(probe: Probe): Probe[] {
  const { outcome, httpStatus, declared } = probe;
  if (outcome !== 'passed' || declared || (httpStatus !== undefined && httpStatus < 300)) return [probe];
  return [
    httpStatus
      ? { ...probe, outcome: 'failed' }
      : { ...probe, outcome: 'inconclusive', detail: 'it shows no HTTP status' },
  ];
}

/** Some tools tell where a click led only in the next look at the page. */
function withEndings(visits: Probe[]): Probe[] {
  return visits.flatMap((visit, at) => {
    if (!visit.shows.includes('click')) return [];
    const next = visits[at + 1];
    return next?.detail === SIGNED_OUT && !next.shows.includes('click') && !/navigat|goto|open/.test(next.label)
      ? { ...visit, outcome: 'failed', detail: SIGNED_OUT }
      : visit;
  });
}

/** Where no page is named, a redirect to sign-in or a 404 on one address does not take back a 200 on another. */
function withoutRefusals(requests: Probe[]): Probe[] {
  const answered = new Set(requests.flatMap(({ outcome, urls }) => (outcome === 'passed' ? (urls ?? []) : [])));
  const isAside = ({ httpStatus = 0, urls = [] }: Probe): boolean =>
    httpStatus >= 300 && httpStatus < 500 && !urls.some((url) => answered.has(url));
  return answered.size > 0 ? requests.filter((probe) => !isAside(probe)) : requests;
}
