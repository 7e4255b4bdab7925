import type { Claim } from '../claims/index.js';
import type { Probe } from '../ledger/index.js';
import type { Need } from './rule.js';

const LOOPBACK = /^(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])$/;
/** Links to code, reviews and runs, which a message cites without claiming anything of them. */
const CITED = /\/\/(?:www\.)?(?:github|gitlab)\.com\/|\/(?:pull|issues|commit|merge_requests|runs)\/\w/;
const STAGE = /\b(?:staging|stage|preview|sandbox|dev|qa|uat|canary)\b/i;

function parts(url: string): { origin: string; page: string } | undefined {
  if (!URL.canParse(url)) return undefined;
  const { hostname, port, pathname } = new URL(url);
  const host = LOOPBACK.test(hostname) ? 'localhost' : hostname.replace(/^www\./, '');
  return { origin: `${host}:${port}`, page: pathname.replace(/\/(?:index\.html?)?$/, '') };
}

/** The addresses that a claim is about: its sentence's, or else its message's. */
export function claimedUrls({ sentence, message }: Claim): string[] {
  const own = sentence.urls.filter((url) => !CITED.test(url));
  return own.length > 0 ? own : message.urls.filter((url) => !CITED.test(url));
}

/** A probe must be on the claimed origin, and with `page` on the claimed page, unless the claim names only a site. */
export function addressOf(claim: Claim, by: 'origin' | 'page'): Need['target'] {
  const urls = claimedUrls(claim);
  const claimed = urls.flatMap((url) => parts(url) ?? []);
  if (claimed.length === 0) return environmentOf(claim);
  const fits = (url: string): boolean => {
    const seen = parts(url);
    return (
      !seen ||
      claimed.some(
        ({ origin, page }) => origin === seen.origin && (by === 'origin' || page === '' || page === seen.page),
      )
    );
  };
  return { name: urls[0] ?? '', matches: (probe: Probe) => probe.urls?.some(fits) ?? true };
}

/** Without an address, a claim about production is still not shown by staging or by the agent's own machine. */
function environmentOf({ sentence: { text } }: Claim): Need['target'] {
  const staged = STAGE.exec(text)?.[0];
  const name = /\bprod(?:uction|ucción|ução|uktion)?\b|本番|生产|продакшен/i.test(text) ? 'production' : staged;
  if (!name || (name === 'production' && staged)) return undefined;
  const matches = ({ urls, label, command }: Probe): boolean => {
    const local = !command?.host && urls?.every((url) => parts(url)?.origin.startsWith('localhost:'));
    return name === 'production'
      ? !local && !STAGE.test(label.replaceAll('/dev/', ''))
      : !/\bprod(?:uction)?\b/.test(label);
  };
  return name === 'dev' ? undefined : { name, matches };
}
