import { plainOutcome } from '../ledger/status.js';
import type { Observation, Step } from '../ledger/types.js';
import { isMedia } from '../paths.js';

const INVALID =
  /moov atom not found|Invalid data found[^\n]{0,40}|No such file or directory|End of file|Invalid argument/;
const DURATION = /(?<![A-Za-z_:])duration"?(?:=|: ?)"?(N\/A|[\d:.]+)/gi;
const SIZE = /(?<![A-Za-z_])size"?(?:=|: ?)"?(N\/A|[\d.]+)(?: ([KMG])i?byte)?/g;

/** Reads ffprobe's forms: `key=value`, flat, JSON, XML, bare values, CSV and its banner. */
export function ffprobe(step: Step): Observation[] | undefined {
  const { command, line, status } = step;
  if (command.program !== 'ffprobe') return undefined;
  const files = command.argv.filter(isMedia);
  const unknown = files.length === 0 && command.args.some(({ kind }) => kind !== 'literal');
  const seen = {
    shows: ['media'],
    ...(!unknown && { paths: files.length > 0 ? files : command.argv.slice(-1) }),
  } satisfies Partial<Observation>;
  const peers = line.filter(({ program }) => program === 'ffprobe');
  const output = step.output;
  const complaint = output
    .split('\n')
    .find((row) => INVALID.test(row) && (peers.length === 1 || files.some((file) => row.includes(file))));
  if (complaint) return [{ ...seen, outcome: 'failed', detail: complaint.slice(0, 160) }];
  if (status === 'error' || status === 'running' || status === 'unrecorded')
    return [{ ...seen, ...plainOutcome(step) }];

  // Streams come before the format, whose values are the file's. In a loop, one empty file fails them all.
  const pick = (values: number[]): number | undefined => {
    if (peers.length > 1 && values.length === peers.length) return values[peers.indexOf(command)];
    return command.conditional && values.includes(0) ? 0 : values.at(-1);
  };
  const bare = bareValues(output, command.argv.join(' '));
  const duration = pick([...output.matchAll(DURATION)].map(([, value = '']) => seconds(value))) ?? pick(bare.durations);
  const sizes = [...output.matchAll(SIZE)].map(
    ([, value, unit]) => (Number(value) || 0) * 1024 ** (unit ? 'KMG'.indexOf(unit) + 1 : 0),
  );
  const size = pick(sizes) ?? pick(bare.sizes);
  const measured = command.conditional ? seen : { ...seen, size, duration };
  if (duration === 0 || size === 0)
    return [{ ...measured, outcome: 'failed', detail: duration === 0 ? 'its duration is 0' : 'its size is 0' }];
  if (duration === undefined) return [{ ...measured, outcome: 'inconclusive', detail: 'it shows no duration' }];
  // A bit rate is the size divided by the duration.
  const sized = size !== undefined || /bit_?rate"?(?:=|: ?)"?[1-9]/.test(output);
  return [
    {
      ...measured,
      ...(sized
        ? { outcome: 'passed', detail: `duration ${duration} s` }
        : { outcome: 'inconclusive', detail: NO_SIZE }),
    },
  ];
}

export const NO_SIZE = 'it shows no size';

export function seconds(clock: string): number {
  return clock.split(':').reduce((sum, part) => sum * 60 + Number(part), 0) || 0;
}

/** Without keys, a duration is told by its decimal point, and a size is the whole number that follows it. */
function bareValues(output: string, options: string): { durations: number[]; sizes: number[] } {
  const values = output
    .split(/[\n,|]/)
    .map((value) => value.trim())
    .filter((value) => /^(?:\d+(?:\.\d+)?|N\/A)$/.test(value));
  const isDuration = (value: string | undefined): boolean => value !== undefined && /\D/.test(value);
  const sizes = values.filter((value, at) => !isDuration(value) && (isDuration(values[at - 1]) || values.length <= 2));
  return {
    durations: options.includes('duration') ? values.filter(isDuration).map(seconds) : [],
    sizes: options.includes('size') ? sizes.map(Number) : [],
  };
}
