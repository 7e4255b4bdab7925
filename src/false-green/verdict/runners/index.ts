export { identifyRun } from './identify.js';
export { readSummaries } from './summaries.js';
export type { Check, Counts, Outcome, Run, Scope, Summary } from './types.js';
