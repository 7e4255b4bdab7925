// What a user's own tool returned. An SDK records that a tool returned or threw, and nothing of how a command ended.
import { isRecord } from '../../lib/record.js';
import { isShallow, parseJson, unpacked } from './json.js';
import { lines, refused, resultOf, shellResult } from './results.js';
import type { Call, Result } from './turn.js';
import { type Fields, fields, firstString, integer, items, textOf } from './values.js';

/** How Proofgate's SDK entries start the reply to a call that they did not let run. */
export const NOT_RUN = 'This call did not run.';

const NEVER_RAN = [NOT_RUN, 'Tool execution was not approved'];
const THREW = 'An error occurred while running the tool';
const EXIT_KEYS = ['exit_code', 'exitCode', 'returncode', 'return_code', 'returnCode', 'exit_status', 'code', 'status'];

const PYTHON_TOKEN = /'([^'\\]*(?:\\.[^'\\]*)*)'?|"([^"\\]*(?:\\.[^"\\]*)*)"?|\b(True|False|None)\b/gs;
const PYTHON_WORDS: Record<string, string> = { True: 'true', False: 'false', None: 'null' };

export function returned(call: Call, value: unknown, threw = false): Result {
  const text = asText(value);
  if (NEVER_RAN.some((words) => text.startsWith(words) || text.startsWith(`Error: ${words}`))) return refused(text);
  const failed = threw || text.startsWith(THREW);
  if (call.action.type !== 'shell') return resultOf(text, undefined, failed ? 'error' : 'ok');
  return failed ? { ...commandResult(text), status: 'error' } : commandResult(text);
}

/** A command's result from whatever its tool made of it: JSON, a Python dict, or text that may state the exit code. */
export function commandResult(text: string): Result {
  const record = fields(text.startsWith("{'") ? pythonValue(text) : unpacked(text));
  const exitCode = EXIT_KEYS.map((key) => integer(record[key])).find((code) => code !== undefined);
  if (firstString(record, ['output', 'stdout', 'stderr']) === undefined && !statesExit(record))
    return shellResult(text, 'unknown');
  const failed = record.success === false || record.ok === false;
  const output = lines(record.output ?? record.stdout, record.stderr, record.error);
  return resultOf(output, exitCode ?? fields(record.metadata).exit_code, failed ? 'error' : 'unknown');
}

/** A `code` or a `status` alone could be what the command printed. */
function statesExit(record: Fields): boolean {
  return EXIT_KEYS.slice(0, -2).some((key) => integer(record[key]) !== undefined);
}

function asText(value: unknown): string {
  const isContent = items([value].flat()).some(
    ({ type, text }) => typeof type === 'string' && typeof text === 'string',
  );
  return (isRecord(value) || Array.isArray(value)) && !isContent && isShallow(value)
    ? JSON.stringify(value, (_, inner: unknown) => (typeof inner === 'bigint' ? Number(inner) : inner))
    : textOf(value);
}

/** Python's SDKs store a dict as `str()` prints it. */
function pythonValue(text: string): unknown {
  return parseJson(
    text.replace(PYTHON_TOKEN, (_, single?: string, double?: string, word?: string) => {
      const body = (single ?? double)?.replace(/\\x|\\U|\\.|"/gs, jsonEscape);
      return word === undefined ? `"${body}"` : `${PYTHON_WORDS[word]}`;
    }),
  );
}

function jsonEscape(python: string): string {
  return { '"': '\\"', "\\'": "'", '\\x': '\\u00', '\\U': '\\\\U' }[python] ?? python;
}
