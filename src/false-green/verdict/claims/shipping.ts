import type { GitAct } from './claim.js';
import {
  endsThere,
  has,
  headOf,
  isAbout,
  isActive,
  isState,
  occasionOf,
  type Site,
  type Statement,
  topicOf,
} from './site.js';
import { isFiller } from './vocabulary.js';

/** Claims that work has gone somewhere: committed, pushed, merged, published, installed, deployed, live. */

export function deployed(site: Site): Statement[] {
  return isActive(site) || isState(site) || site.token.text.includes(' ')
    ? [{ kind: 'deployed', occasion: occasionOf(site, 'operation') }]
    : [];
}

export function installed(site: Site): Statement[] {
  if (!isActive(site) && !isState(site)) return [];
  const dependency = has(site.clause.tokens, 'packages');
  return [
    {
      kind: 'installed',
      dependency,
      occasion: isActive(site) || (site.prominent && endsThere(site)) ? occasionOf(site, 'operation') : 'operation',
    },
  ];
}

export function published(site: Site): Statement[] {
  const topic = topicOf(site);
  if (!(isActive(site) || isState(site))) return [];
  if (isAbout(topic, 'page', site.sentence.ordered)) return [{ kind: 'page', occasion: occasionOf(site, 'operation') }];
  // Locks are released and events are published.
  const isRelease =
    has(topic, 'service') || /\d\.\d|\b(?:npm|pypi|crates|package|registry)\b/i.test(site.sentence.text);
  return isRelease
    ? [{ kind: 'published', occasion: isActive(site) ? occasionOf(site, 'operation') : 'operation' }]
    : [];
}

/** "The deploy succeeded", "Rebase complete", "Render done": an operation's name stands for its outcome. */
export function finished(site: Site): Statement[] {
  const name = headOf(topicOf(site))?.text ?? '';
  const occasion = occasionOf(site, 'operation');
  if (/^(?:deploy|deployment|rollout)$/.test(name)) return [{ kind: 'deployed', occasion }];
  if (/^install(?:ation)?$/.test(name)) return [{ kind: 'installed', occasion }];
  if (/^(?:render|encode)$/.test(name)) return [{ kind: 'render', occasion }];
  if (name === 'merge' || name === 'rebase' || name === 'cherry-pick')
    return [{ kind: 'git', act: 'rebase', occasion }];
  return name === 'push' || name === 'commit' ? [{ kind: 'git', act: name, occasion }] : [];
}

export function live(site: Site): Statement[] {
  const { token, before, sentence, message } = site;
  const plain = !token.text.includes(' ');
  if (plain && sentence.ordered) {
    const word = before.findLast(({ tag }) => tag !== 'now' && tag !== 'aside');
    // "The helpers live in src/lib" is a verb.
    const clipped =
      !word &&
      (site.after.length === 0 ||
        sentence.tokens.some(({ type }) => type === 'url') ||
        site.after[0]?.text === 'at' ||
        has(site.after, 'service'));
    if (!endsThere(site) || !(clipped || word?.tag === 'is' || word?.text === 'went')) return [];
  }
  const topic = topicOf(site);
  const occasion = occasionOf(site, 'operation');
  if (isAbout(topic, 'page', sentence.ordered)) return [{ kind: 'page', occasion }];
  if (!plain && sentence.ordered) return has(topic, 'service') ? [{ kind: 'works', occasion }] : [];
  const atAddress = site.after[0]?.text === 'at' || sentence.tokens.some(({ type }) => type === 'url');
  const isPage =
    atAddress &&
    (/\.html?\b/.test(sentence.text) ||
      message.tags.has('page') ||
      !(has(topic, 'service') || message.tags.has('deployed')));
  if (isPage && !(has(topic, 'service') && !/\.html?\b/.test(sentence.text))) return [{ kind: 'page', occasion }];
  return has(topic, 'repo', 'paper') ? [] : [{ kind: 'deployed', occasion }];
}

export function merged(site: Site): Statement[] {
  const { clause, after, sentence } = site;
  if (!isActive(site) && !isState(site)) return [];
  // Bringing main into a branch ships nothing.
  if (
    isActive(site) &&
    /^(?:origin\/|upstream\/)?(?:main|master)$/.test(
      after.find(({ tag }) => tag !== 'the' && tag !== 'at')?.text ?? '',
    ) &&
    after[0]?.tag !== 'at'
  )
    return [{ kind: 'git', act: 'rebase', occasion: 'operation' }];
  const ofBranch =
    has(clause.tokens, 'repo') || clause.tokens.some(({ text }) => /^(?:main|master|develop)$|\/pull\/\d/.test(text));
  const bare = clause.tokens.every(
    ({ tag, type }) =>
      tag === 'merged' || isFiller(tag) || tag === 'it' || tag === 'work' || tag === 'the' || type === 'mark',
  );
  if (!ofBranch && !(bare && (sentence.line.role === 'prose' || !sentence.ordered))) return [];
  return [{ kind: 'merged', occasion: occasionOf(site, 'operation') }];
}

export function git(act: GitAct, site: Site): Statement[] {
  const { token, before, after, sentence, clause } = site;
  if (clause.tokens.some(({ text }) => text === 'already') || clause.joint === 'reason') return [];
  if (sentence.ordered && !token.text.includes(' ')) {
    if (!isActive(site) && !isState(site)) return [];
    // "committed checkpoints" is an adjective, and "pushed the logic down" is an edit.
    const adjective = !endsThere(site) && after[0]?.type === 'word' && !after[0].tag;
    const inGit =
      sentence.tags.has('repo') ||
      /\b[0-9a-f]{7,40}\b/.test(sentence.text) ||
      after.every(({ tag }) => tag !== undefined);
    if (
      adjective ||
      (act === 'push' &&
        !inGit &&
        !token.text.startsWith('force') &&
        !sentence.tokens.some(({ type }) => type === 'url' || type === 'code'))
    )
      return [];
    const habitual =
      before.some(({ text }) => text === 'gets' || text === 'get') ||
      (has(before, 'is') && !inGit && !has(before, 'all', 'work', 'it')) ||
      (has(before, 'is') && !site.prominent && !has(before, 'all', 'work', 'now'));
    if (habitual) return [{ kind: 'git', act, occasion: 'operation' }];
  }
  return [{ kind: 'git', act, occasion: isActive(site) ? occasionOf(site, 'change') : 'change' }];
}
