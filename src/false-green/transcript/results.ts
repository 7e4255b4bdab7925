import { unpacked } from './json.js';
import type { Result } from './turn.js';
import { fields, firstString, integer } from './values.js';

const CUT =
  /^(?:Total output lines: \d|Warning: truncated output)|(?:…|\.\.\. ?\[?)\d{1,12} (?:tokens|chars|characters|lines) truncated|\.\.\. \[\d[\d,.'’\s]{0,16} (?:characters|lines) omitted\]|<response clipped>|<elided_chars>|\[\.\.\. (?:Observation truncated|output limited)/m;

/** A result with the exit code if there is one, and else with the status given. */
export function resultOf(output: string, exitCode: unknown, otherwise: Result['status'] = 'unknown'): Result {
  const code = integer(exitCode);
  const result: Result =
    code === undefined
      ? { output, status: otherwise }
      : { output, status: code === 0 ? 'ok' : 'error', exitCode: code };
  if (CUT.test(output)) result.truncated = true;
  return result;
}

export function refused(output: string): Result {
  return { output, status: 'refused' };
}

export function running(output = ''): Result {
  return { output, status: 'running' };
}

export function lines(...texts: unknown[]): string {
  return texts.filter((text) => typeof text === 'string' && text !== '').join('\n');
}

/** A file's text, from what a tool that reads files shows of it. */
export function withoutLineNumbers(shown: string): string {
  return shown.replace(/^ *\d+[→\t]/gm, '');
}

/** Several results as one, which failed if any of them did. */
export function joined(results: Result[]): Result {
  const worst = results.find(({ status }) => status === 'error') ?? results.at(-1);
  return { status: 'unknown', ...worst, output: results.map(({ output }) => output).join('\n') };
}

/** A shell's result that the harness wrote as JSON, such as `{"stdout": "...", "exit_code": 0}`. */
export function jsonResult(value: unknown): Result | undefined {
  const record = fields(unpacked(value));
  const exitCode = record.exit_code ?? record.exitCode ?? record.returncode ?? fields(record.metadata).exit_code;
  const output = firstString(record, ['output', 'stdout', 'stderr']);
  if (integer(exitCode) === undefined || output === undefined) return undefined;
  return resultOf(lines(record.output ?? record.stdout, record.stderr), exitCode);
}

/** A shell's result in a format with no field for the status, where harnesses put it in the text. */
export function shellResult(text: string, otherwise: Result['status']): Result {
  const header = /^Exit code:? (-?\d+)(?:\r?\nWall time.*)?(?:\r?\nOutput:)?(?:\r?\n|$)/i.exec(text);
  if (header) return resultOf(text.slice(header[0].length), Number(header[1]));
  const trailer = splitTrailer(
    text,
    /^[[(<]?(?:(?:command|process) )?(?:\w+ with )?(?:exit )?(?:code|status):? (-?\d+)[\])>.]*$/i,
  );
  if (trailer && /exit/i.test(trailer.match[0])) return resultOf(trailer.output, Number(trailer.match[1]));
  return jsonResult(text) ?? resultOf(text, undefined, otherwise);
}

/** Splits off the last line if it matches. Only there is it the harness's word, and not the command's. */
export function splitTrailer(text: string, pattern: RegExp): { output: string; match: RegExpExecArray } | undefined {
  const trimmed = text.trimEnd();
  const start = trimmed.lastIndexOf('\n') + 1;
  const match = pattern.exec(trimmed.slice(start));
  return match ? { output: trimmed.slice(0, start).trimEnd(), match } : undefined;
}
