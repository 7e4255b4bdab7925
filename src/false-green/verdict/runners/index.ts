export { identifyRun } from './identify.js';
export { readSummaries } from './summaries.js';
export type { Check, Counts, Run, RunOutcome, Scope, Summary } from './types.js';
