export { type Difference, differenceOf } from './difference.js';
export { loadSnapshot } from './store.js';
export { type Taken, takeSnapshot } from './take.js';
export { textsOf } from './texts.js';
export { type Budget, budgetOf, LookError, type Snapshot } from './types.js';
