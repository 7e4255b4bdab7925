/** Reads a command line as a flat list of the simple commands in it. Nothing is run, and nothing here throws. */
export { parseCommandLine } from './line.js';
export { type Options, readOptions } from './options.js';
export { programName, resolvePath } from './paths.js';
export { MAX_COMMANDS, MAX_DEPTH, MAX_LINE_LENGTH } from './syntax.js';
export type * from './types.js';
export { mayWrite } from './writes.js';
