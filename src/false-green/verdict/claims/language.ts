import { chinese, english, FOREIGN_WORDS, japanese, LANGUAGES } from './languages/index.js';
import { meaningOf } from './lexicon.js';
import type { Token } from './tokens.js';
import { is, type Language } from './vocabulary.js';

const FOREIGN: Language = { code: 'other', common: FOREIGN_WORDS, phrases: {} };

const SPEAKERS = new Map<string, Language[]>();
for (const language of [...LANGUAGES, FOREIGN])
  for (const word of language.common?.split(/\s+/) ?? []) SPEAKERS.set(word, [...(SPEAKERS.get(word) ?? []), language]);

/** Greek, Armenian to Myanmar, Georgian, Ethiopic and Khmer. */
const OTHER_SCRIPTS = /[\u0370-\u03ff\u0530-\u137f\u1780-\u17ff]/g;
/** Letters of Ukrainian, Belarusian, Serbian, Macedonian and Kazakh that Russian lacks. */
const OTHER_CYRILLIC = /[іїєґўђјљњћџѓќәғқңөұү]/;

/** A terse message has no frequent word, and is told by its verb: "Publiquei 1.2.0." Its other words settle a tie. */
function byVerb(tokens: Token[]): Language {
  const known = (language: Language): number => tokens.filter(({ text }) => meaningOf(text, language)).length;
  const [first = english, ...others] = LANGUAGES.filter(
    (language) => !language.script && tokens.some(({ text }) => is.predicate(meaningOf(text, language))),
  );
  return first === english ? first : others.reduce((best, other) => (known(other) > known(best) ? other : best), first);
}

/** The language of these lines of tokens. `usual` is the message's own, and wins a tie. */
export function languageOf(lines: Token[][], usual?: Language): Language {
  const votes = new Map<Language, number>();
  let words = 0;
  for (const tokens of lines)
    for (const { tag, text } of tokens) {
      if (tag !== 'word') continue;
      words++;
      const script = text >= 'Ѐ' ? LANGUAGES.find((language) => language.script?.test(text)) : undefined;
      if (script && script !== chinese) return script;
      const speakers = script ? [script] : SPEAKERS.get(text);
      if (speakers) for (const language of speakers) votes.set(language, (votes.get(language) ?? 0) + 1);
    }
  if ((votes.get(chinese) ?? 0) > (votes.get(english) ?? 0)) return usual === japanese ? japanese : chinese;
  if (votes.size === 0 && !usual) return byVerb(lines.flat());
  let best = !usual || usual.script ? english : usual;
  for (const [language, count] of votes) if (count > (votes.get(best) ?? 0)) best = language;
  return best === FOREIGN && votes.get(FOREIGN) === 1 && words > 3 && usual !== FOREIGN ? english : best;
}

/** Whether a message is in a language whose claims cannot be recognised. */
export function isUnsupported(prose: { text: string }[], lines: Token[][], language: Language): boolean {
  const hasWord = (holds: (text: string) => unknown): boolean =>
    lines.some((line) => line.some(({ tag, text }) => tag === 'word' && holds(text)));
  const words = lines.reduce((sum, line) => sum + line.filter(({ tag }) => tag === 'word').length, 0);
  const others = prose.reduce((sum, { text }) => sum + (text.match(OTHER_SCRIPTS)?.length ?? 0), 0);
  if (language === FOREIGN || others > words * 2) return true;
  if (language.script) return hasWord((text) => OTHER_CYRILLIC.test(text));
  if (language !== english || hasWord((text) => SPEAKERS.get(text)?.includes(english))) return false;
  return words >= (hasWord((text) => /[À-ɏ]/.test(text)) ? 3 : 12);
}
