// A tool's result as Gemini CLI words it.
import type { TurnBuilder } from '../builder.js';
import { refused, resultOf, running } from '../results.js';
import type { Call, Result } from '../turn.js';
import { type Fields, fields, items, string, textOf } from '../values.js';

const FACT = /^(Error|Exit Code|Signal|Background PIDs|Process Group PGID): (.*)$/;
const SUMMARISED = "Gemini CLI replaced a command's result with a summary, so its exit code is not known.";

/** A list of results can hold those of the whole batch. */
function responseOf({ id, result }: Fields): Fields {
  const responses = items(result).map(({ functionResponse }) => fields(functionResponse));
  return fields((responses.find((response) => response.id === id) ?? responses[0])?.response);
}

function resultText(used: Fields): string {
  const { output, error } = responseOf(used);
  return string(output ?? error) ?? textOf(used.result);
}

export function isMasked(used: Fields): boolean {
  return resultText(used).startsWith('<tool_output_masked>');
}

export function isSameResult(one: Fields, other: Fields): boolean {
  return resultText(one) === resultText(other);
}

export function resultFor(turn: TurnBuilder, call: Call, used: Fields): Result | undefined {
  const { status, result } = used;
  const text = resultText(used);
  if (status === 'cancelled') return refused(text);
  if (status === 'error' || responseOf(used).error !== undefined) return resultOf(text, undefined, 'error');
  if (status !== 'success' && result == null) return status === 'executing' ? running() : undefined;
  if (call.action.type !== 'shell') return resultOf(text, undefined, 'ok');
  return commandReport(turn, text, displayed(used.resultDisplay));
}

/** What the user was shown of a command's output: text, or a terminal's rows of styled pieces. */
function displayed(display: unknown): string {
  if (!Array.isArray(display)) return string(display) ?? '';
  const rows = display.map((row) => items(row).map(({ text }) => string(text) ?? ''));
  return rows.map((pieces) => pieces.join('').trimEnd()).join('\n');
}

export function commandReport(turn: TurnBuilder, text: string, shown: string): Result {
  const body = text.replace(/^<untrusted\w*[^>\n]*>\s*|\n<\/untrusted\w*>\s*$/g, '');
  if (/^Command (?:is running in|moved to) background/.test(body)) return running();
  if (/^Command was (?:automatically )?cancelled/.test(body)) return resultOf(body, undefined, 'error');
  const { rest, facts } = splitFacts(body);
  const label = /^(?:Output|Stdout): /m.exec(rest);
  const output = label ? rest.slice(label.index + label[0].length) : rest;
  const killed = /^(?:[1-9]|SIG)/.test(facts.get('Signal') ?? '');
  const exitCode = killed ? undefined : Number(facts.get('Exit Code'));
  // Newer builds print the exit code only when it is not zero, so silence means success only in Gemini's own report.
  if (label && facts.size > 0 && (facts.has('Exit Code') || killed || endsAlike(output, shown)))
    return resultOf(output === '(empty)' ? '' : output, exitCode, killed ? 'error' : 'ok');
  // A summary is a model's words. It can tell of a failure, and only the output itself can show a success.
  if (!exitCode) turn.warnings.add(SUMMARISED);
  return { ...resultOf(shown, exitCode || undefined), ...(shown === '' && { truncated: true }) };
}

/** The facts follow the output, each at most once, so an earlier line that looks like one is the command's own. */
function splitFacts(body: string): { rest: string; facts: Map<string, string> } {
  const rows = body.trimEnd().split('\n');
  const facts = new Map<string, string>();
  for (let fact = FACT.exec(rows.at(-1) ?? ''); fact?.[1] && !facts.has(fact[1]); fact = FACT.exec(rows.at(-1) ?? '')) {
    if (fact[1] === 'Error' && fact[2] !== '(none)') break;
    facts.set(fact[1], fact[2] ?? '');
    rows.pop();
  }
  return { rest: rows.join('\n'), facts };
}

/** Only a long output is summarised. A terminal wraps its lines, so white space is left out of the comparison. */
function endsAlike(output: string, shown: string): boolean {
  const letters = (text: string): string => text.slice(-2000).replace(/\s+/g, '');
  return shown.length <= output.length || letters(output).includes(letters(shown).slice(-40));
}
