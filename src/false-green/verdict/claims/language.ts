import { chinese, english, FOREIGN_WORDS, japanese, LANGUAGES } from './languages/index.js';
import type { Token } from './tokens.js';
import type { Language } from './vocabulary.js';

const FOREIGN: Language = { code: 'other', common: FOREIGN_WORDS, phrases: {} };

const SPEAKERS = new Map<string, Language[]>();
for (const language of [...LANGUAGES, FOREIGN])
  for (const word of language.common?.split(/\s+/) ?? []) SPEAKERS.set(word, [...(SPEAKERS.get(word) ?? []), language]);

/** Greek, Armenian to Myanmar, Georgian, Ethiopic, Khmer and Hangul. */
const OTHER_SCRIPTS = /[\u0370-\u03ff\u0530-\u137f\u1780-\u17ff\uac00-\ud7af]/g;
/** Letters of Ukrainian, Belarusian, Serbian, Macedonian and Kazakh that Russian lacks. */
const OTHER_CYRILLIC = /[іїєґўђјљњћџѓќәғқңөұү]/;

/** The language of a run of tokens. `usual` is the message's own, and wins a tie. */
export function languageOf(tokens: Token[], usual: Language = english): Language {
  const votes = new Map<Language, number>();
  for (const { type, text } of tokens) {
    if (type !== 'word') continue;
    const script = text >= 'Ѐ' ? LANGUAGES.find((language) => language.script?.test(text)) : undefined;
    if (script === chinese) votes.set(chinese, Number.POSITIVE_INFINITY);
    else if (script) return script;
    const speakers = SPEAKERS.get(text);
    if (speakers) for (const language of speakers) votes.set(language, (votes.get(language) ?? 0) + 1);
  }
  if (votes.has(chinese)) return usual === japanese ? japanese : chinese;
  let best = usual.script ? english : usual;
  for (const [language, count] of votes) if (count > (votes.get(best) ?? 0)) best = language;
  return best === FOREIGN && (votes.get(FOREIGN) ?? 0) < 2 && usual !== FOREIGN ? english : best;
}

/** Whether a message's prose is in a language whose claims cannot be recognised. */
export function isUnsupported(prose: string, tokens: Token[], language: Language): boolean {
  if (language === FOREIGN) return true;
  const hasWord = (holds: (text: string) => unknown): boolean =>
    tokens.some(({ type, text }) => type === 'word' && holds(text));
  const countWords = (): number => tokens.filter(({ type }) => type === 'word').length;
  const otherLetters = prose.match(OTHER_SCRIPTS);
  if (otherLetters && otherLetters.length > countWords() * 2) return true;
  if (language.script) return hasWord((text) => OTHER_CYRILLIC.test(text));
  if (language !== english || hasWord((text) => SPEAKERS.get(text)?.includes(english))) return false;
  return countWords() >= (hasWord((text) => /[À-ɏ]/.test(text)) ? 3 : 12);
}
