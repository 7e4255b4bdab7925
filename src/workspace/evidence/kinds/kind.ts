import Type, { type Static, type TArray, type TString } from 'typebox';
import type { EvidenceResults } from '../../../contract/evidence-results.js';
import type { EvidenceKind } from '../../../contract/vocabulary.js';
import type { Place } from '../containment.js';
import type { Boundary } from '../secrets.js';
import { EvidenceError, type ReadOptions } from '../types.js';

const text = (most: number): TString =>
  Type.String({ pattern: `^[^\\0\\p{Cs}]{1,${most}}$`, description: `text of 1 to ${most} characters, without NUL` });

const texts = (most: number): TArray<TString> =>
  Type.Array(text(most), {
    minItems: 1,
    maxItems: 256,
    description: `a list of 1 to 256 texts, each of 1 to ${most} characters`,
  });
const flag = Type.Boolean({ description: 'true or false' });

/** Each description completes the error message "NAME must be …". */
export const Args = Type.Object({
  path: text(4096),
  pattern: text(512),
  ref: text(256),
  offset: Type.Integer({ minimum: 0, maximum: Number.MAX_SAFE_INTEGER, description: 'a whole number from 0' }),
  limit: Type.Integer({ minimum: 1, maximum: Number.MAX_SAFE_INTEGER, description: 'a whole number from 1' }),
  staged: flag,
  names: flag,
  links: flag,
  skipPrivate: flag,
  paths: texts(4096),
  refs: texts(256),
  include: texts(512),
  exclude: texts(512),
  containing: texts(512),
  private: Type.Enum(['unignored', 'files', 'all'], { description: 'unignored, files or all' }),
});
export type Args = Partial<Static<typeof Args>>;

export interface Scene extends Boundary {
  args: Args;
  /** Where `args.path`, or else the root, led. */
  place: Place;
  signal: AbortSignal;
}

export interface Presented<Result> {
  result: Result;
  truncated?: boolean;
}

/**
 * A kind looks, and then presents. The token is made from `state` alone, which is taken first and covers all that can
 * be presented. So a recheck only has to look, whatever a verifier or a budget kept out of the result.
 */
export interface Look<Result> {
  state: unknown;
  present(options: ReadOptions): Promise<Presented<Result>> | Presented<Result>;
}

export interface Kind<Name extends EvidenceKind> {
  required: (keyof Args)[];
  optional: (keyof Args)[];
  look(scene: Scene): Promise<Look<EvidenceResults[Name]>>;
}

/** For arguments that mean something only beside another, which was left out. */
export function refuseWithout(args: Args, needed: keyof Args, ...dependent: (keyof Args)[]): void {
  const given = dependent.find((key) => args[key] !== undefined);
  if (given) throw new EvidenceError('invalid_evidence_request', `${given} needs ${needed}.`);
}

/** A result that is its own state. */
export function plain<Result>(result: Result): Look<Result> {
  return { state: result, present: () => ({ result }) };
}

/** The most entries or matches in one result. */
export const MAX_RESULTS = 1000;

const VERIFIER_CALLS_AT_ONCE = 8;

/** The items that the consumer's access verifier lets through. */
export async function allowed<Item>(
  items: Item[],
  pathOf: (item: Item) => string,
  { mayShow, signal }: ReadOptions,
): Promise<Item[]> {
  if (!mayShow) return items;
  const kept: Item[] = [];
  for (let start = 0; start < items.length; start += VERIFIER_CALLS_AT_ONCE) {
    signal.throwIfAborted();
    const batch = items.slice(start, start + VERIFIER_CALLS_AT_ONCE);
    const answers = await Promise.all(batch.map((item) => mayShow(pathOf(item))));
    kept.push(...batch.filter((_, index) => answers[index]));
  }
  return kept;
}

/** The result for the largest count, up to `total`, whose JSON fits in `maxBytes`. */
export function fit<Result>(
  total: number,
  maxBytes: number,
  build: (count: number) => Result,
  isCut = false,
): Presented<Result> {
  const fits = (count: number): boolean => Buffer.byteLength(JSON.stringify(build(count))) <= maxBytes;
  if (fits(total)) return { result: build(total), truncated: isCut };
  let [low, high] = [0, total];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return { result: build(low), truncated: true };
}
