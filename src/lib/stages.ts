/** Work that yields between its stages, so that several pieces of it can go through each stage together. */
export type Stages<Result> = Generator<undefined, Result, undefined>;

export function runStages<Result>(stages: Stages<Result>): Result {
  let step = stages.next();
  while (!step.done) step = stages.next();
  return step.value;
}
