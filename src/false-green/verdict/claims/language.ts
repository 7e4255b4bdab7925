import { chinese, english, FOREIGN_WORDS, japanese, LANGUAGES } from './languages/index.js';
import type { Token } from './tokens.js';
import type { Language } from './vocabulary.js';

const FOREIGN: Language = { code: 'other', common: FOREIGN_WORDS, phrases: {} };

const SPEAKERS = new Map<string, Language[]>();
for (const language of [...LANGUAGES, FOREIGN])
  for (const word of language.common?.split(/\s+/) ?? []) SPEAKERS.set(word, [...(SPEAKERS.get(word) ?? []), language]);

/** Greek, Armenian to Myanmar, Georgian, Ethiopic and Khmer. */
const OTHER_SCRIPTS = /[\u0370-\u03ff\u0530-\u137f\u1780-\u17ff]/g;
/** Letters of Ukrainian, Belarusian, Serbian, Macedonian and Kazakh that Russian lacks. */
const OTHER_CYRILLIC = /[іїєґўђјљњћџѓќәғқңөұү]/;

/** The language of these lines of tokens. `usual` is the message's own, and wins a tie. */
export function languageOf(lines: Token[][], usual: Language = english): Language {
  const votes = new Map<Language, number>();
  let words = 0;
  for (const tokens of lines)
    for (const { tag, text } of tokens) {
      if (tag !== 'word') continue;
      words++;
      const script = text >= 'Ѐ' ? LANGUAGES.find((language) => language.script?.test(text)) : undefined;
      if (script && script !== chinese) return script;
      for (const language of script ? [script] : (SPEAKERS.get(text) ?? []))
        votes.set(language, (votes.get(language) ?? 0) + 1);
    }
  if ((votes.get(chinese) ?? 0) > (votes.get(english) ?? 0)) return usual === japanese ? japanese : chinese;
  let best = usual.script ? english : usual;
  for (const [language, count] of votes) if (count > (votes.get(best) ?? 0)) best = language;
  return best === FOREIGN && votes.get(FOREIGN) === 1 && words > 3 && usual !== FOREIGN ? english : best;
}

/** Whether a message is in a language whose claims cannot be recognised. */
export function isUnsupported(prose: string, lines: Token[][], language: Language): boolean {
  if (language === FOREIGN) return true;
  const words = lines.flatMap((tokens) => tokens.filter(({ tag }) => tag === 'word'));
  if ((prose.match(OTHER_SCRIPTS)?.length ?? 0) > words.length * 2) return true;
  if (language.script) return words.some(({ text }) => OTHER_CYRILLIC.test(text));
  if (language !== english || words.some(({ text }) => SPEAKERS.get(text)?.includes(english))) return false;
  return words.length >= (words.some(({ text }) => /[À-ɏ]/.test(text)) ? 3 : 12);
}
