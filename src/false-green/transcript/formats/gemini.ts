// Gemini CLI's saved chats: one JSON object, or JSON Lines in which later records amend earlier ones.
import type { Format } from '../format.js';
import { refused, resultOf, running } from '../results.js';
import type { Call, Result } from '../turn.js';
import { type Fields, fields, items, startsWithAny, string, textOf } from '../values.js';

const INJECTED = ['<session_context>', '<state_snapshot>', '<hook_context>', 'System: '];
const FACT = /^(Error|Exit Code|Signal|Background PIDs|Process Group PGID): (.*)$/;

/** Stands before a list of messages that replaces all that came earlier. */
const RESET = { $reset: true };

function shellResult(text: string): Result {
  const body = text.replace(/^<untrusted\w*[^>\n]*>\s*|\n<\/untrusted\w*>\s*$/g, '');
  if (/^Command (?:is running in|moved to) background/.test(body)) return running();
  if (/^Command was (?:automatically )?cancelled/.test(body)) return resultOf(body, undefined, 'error');
  const rows = body.trimEnd().split('\n');
  // The facts follow the output, each at most once, so an earlier line that looks like one is the command's own.
  const facts = new Map<string, string>();
  for (let fact = FACT.exec(rows.at(-1) ?? ''); fact?.[1] && !facts.has(fact[1]); fact = FACT.exec(rows.at(-1) ?? '')) {
    if (fact[1] === 'Error' && fact[2] !== '(none)') break;
    facts.set(fact[1], fact[2] ?? '');
    rows.pop();
  }
  const rest = rows.join('\n');
  const label = /^(?:Output|Stdout): /m.exec(rest);
  const output = label ? rest.slice(label.index + label[0].length) : rest;
  const killed = /^(?:[1-9]|SIG)/.test(facts.get('Signal') ?? '');
  // Newer builds print the exit code only when it is not zero.
  const exitCode = killed ? undefined : Number(facts.get('Exit Code'));
  return resultOf(output === '(empty)' ? '' : output, exitCode, killed ? 'error' : 'ok');
}

function resultFor(call: Call, { status, result }: Fields): Result | undefined {
  const { output, error } = fields(fields(items(result)[0]?.functionResponse).response);
  const text = string(output ?? error) ?? textOf(result);
  if (status === 'cancelled') return refused(text);
  if (status === 'error' || error !== undefined) return resultOf(text, undefined, 'error');
  if (status !== 'success' && result == null) return status === 'executing' ? running() : undefined;
  return call.action.type === 'shell' ? shellResult(text) : resultOf(text, undefined, 'ok');
}

function live(): (record: Fields) => boolean {
  const seen = new Set<unknown>();
  let rewoundTo: unknown;
  let replaced = false;
  return (record) => {
    if (replaced) return false;
    if (rewoundTo !== undefined) {
      if (record.id === rewoundTo) rewoundTo = undefined;
      seen.add(record.id);
      return false;
    }
    replaced = record === RESET;
    rewoundTo = record.$rewindTo;
    if (record.id === undefined || record.id === 'REDACTED') return true;
    return !seen.has(record.id) && Boolean(seen.add(record.id));
  };
}

function isHeader(record: Fields): boolean {
  return 'sessionId' in record && 'projectHash' in record;
}

export const gemini: Format = {
  name: 'gemini-cli',
  matches: (record) => isHeader(record) || record.type === 'gemini',
  unwrap(value) {
    const { messages } = isHeader(value) ? value : fields(value.$set);
    return Array.isArray(messages) ? [RESET, ...messages] : undefined;
  },
  opens({ type, content }) {
    if (type !== 'user' || items(content).some((part) => 'functionResponse' in part)) return undefined;
    const prompt = textOf(content).trim();
    return startsWithAny(prompt, INJECTED) ? undefined : { prompt, ifAnswered: /^\/[a-z]+(?:\s|$)/.test(prompt) };
  },
  live,
  reader: (turn) => (record) => {
    if (record.type !== 'gemini') return;
    turn.say(textOf(record.content));
    for (const used of items(record.toolCalls))
      turn.answered({ tool: used.name, input: used.args, time: used.timestamp }, (call) => resultFor(call, used));
  },
};
