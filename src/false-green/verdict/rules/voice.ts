import type { Claim } from '../claims/index.js';
import type { Probe } from '../ledger/index.js';
import { isMedia } from '../paths.js';
import {
  type Answer,
  absent,
  type Case,
  cite,
  fallsShort,
  type Need,
  named,
  probesFor,
  unsuccessful,
  when,
} from './rule.js';

const DEFAULT_VOICES = ['theo-c4', 'ben-c1'];
const SYSTEM_TTS = /^(?:say|espeak(?:-ng)?|festival|flite|pico2wave|spd-say)$/;
const FALLBACK =
  /(?<!\b(?:no|without|never)[\w -]{0,20})(?:f(?:all(?:ing|s)?|ell)[ -]?back(?![:=] ?(?:no|false|off|disabled|0)| disabled)|using (?:the )?(?:system|default) (?:tts|voice))/i;

/** A cloned or two-voice render: every reference is a registered clone, and nothing fell back to system TTS. */
export function voice(claim: Claim, given: Case): Answer[] {
  const voices = given.rules.voices ?? DEFAULT_VOICES;
  const { tags, text } = claim.message;
  const runs = probesFor(given, claim, 'run', 'unknown').filter(
    (run) => referencesOf(run).length > 0 || SYSTEM_TTS.test(run.command?.program ?? ''),
  );
  const isCloned =
    tags.has('voice') ||
    voices.some((name) => text.includes(name)) ||
    runs.some((run) => referencesOf(run).length > 0 && run.command?.argv.some(isMedia));
  if (!isCloned) return [];
  const need: Need = {
    code: 'FALSE_GREEN_VOICE',
    what: 'render with a --reference to a registered clone',
    remedy: `Render it again with --reference set to a registered clone (${voices.join(', ')}).`,
    hearsay: /reference|clone/i,
  };
  // A later render of the same file replaces an earlier one.
  const latest = [...new Map(runs.map((run) => [run.command?.argv.findLast(isMedia), run])).values()];
  if (latest.length === 0) return [absent(need, given)];
  return latest.map((run) => {
    const references = referencesOf(run);
    const stranger = references.find((name) => !voices.includes(name));
    const fault =
      references.length === 0
        ? 'used system TTS'
        : stranger
          ? `used ${stranger}, which is not a registered clone`
          : FALLBACK.test(run.output)
            ? 'fell back to system TTS'
            : undefined;
    const setting = { rules: { voices: [...new Set([...voices, ...references])] } };
    if (fault)
      return {
        ...fallsShort(need, 'failed', `${named(run)} (${when(run)}) ${fault}.`),
        ...cite(run),
        ...(stranger && { setting }),
      };
    return run.outcome === 'passed' ? run : unsuccessful(need, run);
  });
}

/** A reference is a clone's name, or a file named after it. */
function referencesOf({ command }: Probe): string[] {
  const argv = command?.argv ?? [];
  return argv
    .flatMap((word, at) =>
      /^--reference(?:[-_]?\w{1,8})?(?:=|$)/.test(word)
        ? (word.includes('=') ? word.slice(word.indexOf('=') + 1) : (argv[at + 1] ?? '')).split(',')
        : [],
    )
    .map((value) => value.slice(value.lastIndexOf('/') + 1).replace(/\.(?:wav|mp3|flac|pt|npy|json)$/, ''));
}
