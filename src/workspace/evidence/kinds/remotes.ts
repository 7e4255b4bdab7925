import { EvidenceError } from '../types.js';
import { fields, required } from './git.js';
import { fit, type Kind } from './kind.js';
import { inRepository, type Repository } from './repository.js';

const MASK = '[masked]';

export const remotes: Kind<'git.remotes'> = {
  required: [],
  optional: [],
  look: inRepository(async (_scene, { git }) => {
    // `git remote` applies URL rewrites, but prints lines, and a URL with a line break could forge one.
    const settings = fields(await git('config', '--includes', '-z', '--get-regexp', String.raw`^(remote|url)\.`));
    if (settings.some((setting) => setting.split('\n').length > 2))
      throw new EvidenceError('evidence_failed', "A remote's settings hold a line break.");
    const { text, isCut } = await required(git('remote', '--verbose'));
    const byName = new Map<string, { name: string; url: string | null; pushUrls: string[] }>();
    for (const line of text.split('\n')) {
      const [, name, url = '', use] = /^([^\t]+)\t(.*) \((fetch|push)\)/s.exec(line) ?? [];
      if (name === undefined) continue;
      const remote = byName.get(name) ?? { name, url: null, pushUrls: [] };
      byName.set(name, remote);
      if (use === 'fetch') remote.url = withoutCredentials(url);
      else remote.pushUrls.push(withoutCredentials(url));
    }
    const all = [...byName.values()];
    const build = (count: number): { repository: true; remotes: typeof all } => ({
      repository: true,
      remotes: all.slice(0, count),
    });
    return { state: text, present: ({ maxBytes }) => fit(all.length, maxBytes, build, isCut) };
  }),
};

/** Whether `git remote -v` would print more than `git.remotes` shows. */
export async function holdsCredentials({ git, config }: Repository): Promise<boolean> {
  if (![...config.keys()].some((key) => key.startsWith('remote.'))) return false;
  const lines = (await required(git('remote', '--verbose'))).text.split('\n');
  const urls = lines.map((line) => line.replace(/^[^\t]*\t| \((?:fetch|push)\).*$/g, ''));
  return urls.some((url) => withoutCredentials(url) !== url);
}

/**
 * Only the usual `git@` stays. An `@` past the host is either inside a password or makes one host look like another,
 * and a space belongs to a helper's command line, so such a URL is masked whole.
 */
function withoutCredentials(url: string): string {
  if (/^[./]/.test(url)) return url;
  const scheme = /^(?:[\w+.-]+::)?(?:[\w+.-]+:\/\/)?/.exec(url)?.[0] ?? '';
  const rest = url.slice(scheme.length);
  const hostEnd = rest.search(scheme.endsWith('//') ? /[/?#\\]|$/ : /[:/]|$/);
  const at = rest.lastIndexOf('@');
  if (at > hostEnd || /\s/.test(rest)) return scheme + MASK;
  return scheme + (rest.slice(0, at + 1) === 'git@' ? rest : rest.slice(at + 1)).replace(/[?#].*/s, '');
}
