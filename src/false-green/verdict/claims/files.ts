import { isMedia } from '../paths.js';
import { has, isAbout, isActive, isState, occasionOf, type Site, type Statement, topicOf } from './site.js';
import { isCheckNoun } from './vocabulary.js';

/** Claims that a file was created, or media rendered. */

export function rendered(site: Site): Statement[] {
  return namesMedia(site, true) && (isActive(site) || isState(site))
    ? [{ kind: 'render', occasion: occasionOf(site, 'operation') }]
    : [];
}

export function namesMedia(site: Site, loosely: boolean): boolean {
  const { sentence, message } = site;
  const topic = topicOf(site);
  const spoken = isAbout(topic, 'media', sentence.ordered) || has(topic, 'voice');
  const named = topic.some(({ type, text }) => type === 'path' && isMedia(text));
  if (named || (spoken && /render/i.test(sentence.text))) return true;
  if (!loosely) return spoken && message.paths.some(isMedia);
  return (
    !has(topic, 'page') &&
    (spoken ||
      message.paths.some(isMedia) ||
      sentence.tags.has('voice') ||
      (!sentence.ordered && sentence.tags.has('media')))
  );
}

export function created(site: Site): Statement[] {
  const { before, after, sentence, clause } = site;
  // "Logs are written to app.log" says what the code does.
  const reported =
    isActive(site) ||
    has(before, 'has', 'was') ||
    (site.prominent && !has(before, 'now') && before.every(({ text }) => text !== 'are'));
  const recurs = !isActive(site) && has(after, 'when', 'all', 'condition');
  if (!reported || recurs || !(isActive(site) || isState(site))) return [];
  if (namesMedia(site, false) || after.slice(0, 6).some(({ type, text }) => type === 'path' && isMedia(text)))
    return [{ kind: 'render', occasion: 'always' }];
  const labelled = site.later[0]?.joint === 'label' && site.later[0].tokens.length === 1 ? site.later[0].tokens : [];
  const words = sentence.ordered ? [...after, ...labelled] : [...clause.tokens, ...labelled];
  const at = words.findIndex(({ type }) => type === 'path');
  const stray =
    sentence.ordered &&
    words
      .slice(0, Math.max(at, 0))
      .some(
        ({ tag, type, text }) =>
          type === 'code' || tag === 'manner' || /^(?:from|for|that|with|on|against)$/.test(text) || isCheckNoun(tag),
      );
  const path = at >= 0 && !stray ? words[at] : isActive(site) ? undefined : before.find(({ type }) => type === 'path');
  if (!path) return [];
  const more =
    path === words.at(-1)
      ? site.later.slice(0, 4).filter(({ joint, tokens }) => joint === 'list' && tokens.length === 1)
      : [];
  return [path, ...more.flatMap(({ tokens }) => tokens)]
    .filter(({ type, text }) => type === 'path' && /.\.\w+$|file$|^\.env$|ignore$/.test(text))
    .map(({ text }) => ({
      kind: 'artifact',
      path: text,
      occasion: isActive(site) ? occasionOf(site, 'change') : site.prominent ? 'always' : 'change',
    }));
}
