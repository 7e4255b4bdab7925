import type { Probe } from '../ledger/index.js';
import { seconds } from '../probes/media.js';

const SIZE = /(?<![\d.,])(\d{1,3}(?:,\d{3}){1,4}|\d{1,13}(?:[.,]\d{1,3})?) ?(bytes|[KMG]i?[Bo]|kB)\b(?!\/s|ps)/g;
const LENGTH =
  /(?<![\d.:,])(?:(\d{1,2}(?::\d\d){1,2})(?![\d:])|(\d{1,3}) ?m(?:in(?:ute)?s?)?,? (?:and )?(\d{1,2}) ?s(?:ec(?:ond)?s?)?\b|(\d{1,6}(?:\.\d{1,6})?)[ -]?(s|secs?|seconds?|segundos|secondes|Sekunden|mins?|minutes?|minutos|Minuten)\b)/g;
/** A limit, an old value or a position is not the file's own measure. */
const OTHER_BEFORE =
  /\b(?:under|below|over|above|than|from|was|limit(?: of)?|target(?: of)?|by|at|first|last|every|took|in|saved|saving)(?: the| your| about)? \W{0,2}$/i;
const OTHER_AFTER =
  /^\W{0,2} ?(?:limit|cap|budget|smaller|larger|shorter|longer|fade|cross-?fade|pause|gap|delay|of silence|intro|outro|mark|→|->)/i;

interface Stated {
  text: string;
  fits: (actual: number) => boolean;
}

/** How the sizes or durations that a message states disagree with a probe, beyond rounding. */
export function contradiction(rows: string[], { size, duration }: Probe, claimed: string): string | undefined {
  const sizes = stated(rows, SIZE, ([, value = '', unit = '']) => {
    const amount = /^\d{1,3}(?:,\d{3})+$/.test(value) ? value.replaceAll(',', '') : value.replace(',', '.');
    const power = 'KMG'.indexOf(unit.charAt(0).toUpperCase()) + 1;
    return (actual) => [1000, 1024].some((base) => isRounded(amount, actual / base ** power));
  });
  if (size !== undefined && sizes.length > 0 && !sizes.some(({ fits }) => fits(size)))
    return `${Math.round(size)} bytes, not ${sizes[0]?.text}`;

  const aboutLength = rows.filter(
    (row) =>
      row === claimed ||
      /^\||\b(?:long|length|duration|runs?|runtime|lasts)\b|\.(?:mp[34]|wav|mov|webm|m4a)\b/i.test(row),
  );
  const lengths = stated(aboutLength, LENGTH, ([, clock, minutes, rest, amount = '', unit = '']) => {
    const exact = clock ? seconds(clock) : minutes ? Number(minutes) * 60 + Number(rest) : undefined;
    return (actual) =>
      exact === undefined
        ? isRounded(amount, actual / (/^m/i.test(unit) ? 60 : 1))
        : Math.abs(exact - actual) <= 1 + actual * 0.03;
  });
  if (duration !== undefined && lengths.length > 0 && !lengths.some(({ fits }) => fits(duration)))
    return `a duration of ${duration} s, not ${lengths[0]?.text}`;
  return undefined;
}

function stated(rows: string[], pattern: RegExp, read: (match: RegExpExecArray) => Stated['fits']): Stated[] {
  return rows.flatMap((row) =>
    [...row.matchAll(pattern)]
      .filter(
        ({ index, 0: text }) =>
          !OTHER_BEFORE.test(row.slice(Math.max(0, index - 24), index)) &&
          !OTHER_AFTER.test(row.slice(index + text.length, index + text.length + 16)),
      )
      .map((match) => ({ text: match[0], fits: read(match) })),
  );
}

/** Within one of its last digit, or a tenth of itself. */
function isRounded(written: string, actual: number): boolean {
  const step = 10 ** -(written.split('.')[1]?.length ?? 0);
  return Math.abs(Number(written) - actual) <= Math.max(step * 0.99, actual * 0.1);
}
