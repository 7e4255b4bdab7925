// Gemini CLI's saved chats: one JSON object, or JSON Lines in which later records amend earlier ones.
import type { Format } from '../format.js';
import { type Fields, fields, items, startsWithAny, strings, textOf, timeOf } from '../values.js';
import { isMasked, isSameResult, resultFor } from './gemini-results.js';

const INJECTED = ['<session_context>', '<state_snapshot>', '<hook_context>', 'System: '];

/** Stands before a list of messages that replaces all that came earlier. */
const RESET = { $reset: true };

function isSnapshot({ type, content }: Fields): boolean {
  return type === 'user' && textOf(content).includes('<state_snapshot>');
}

/**
 * A compression writes a snapshot, then the messages that it keeps under new ids and without their results, and then
 * a `$patch` that removes the old ones. The old ones are what happened, so they stay and the copies go.
 */
function couldBeCopy(record: Fields): boolean {
  const isBare = record.type === 'gemini' && Array.isArray(record.content) && !('toolCalls' in record);
  return isBare || (record.type === 'user' && !isSnapshot(record));
}

function repeats(): (record: Fields) => boolean {
  let copying = false;
  let isJsonLines = false;
  return (record) => {
    isJsonLines ||= '$set' in record;
    const isCopy = copying && couldBeCopy(record);
    copying = isCopy || (isSnapshot(record) && isJsonLines);
    return isCopy;
  };
}

function live(): (record: Fields) => boolean {
  const seen = new Set<unknown>();
  const removed = new Set<unknown>();
  let rewoundTo: unknown;
  let replaced = false;
  let copying = false;
  return (record) => {
    if (replaced) return false;
    if (rewoundTo !== undefined) {
      if (record.id === rewoundTo) rewoundTo = undefined;
      seen.add(record.id);
      return false;
    }
    replaced = record === RESET;
    rewoundTo = record.$rewindTo;
    if (copying && couldBeCopy(record)) return false;
    const removeIds = strings(fields(record.$patch).removeIds);
    for (const id of removeIds) removed.add(id);
    copying = removeIds.length > 0;
    if (isSnapshot(record)) removed.clear();
    if (record.id === undefined || record.id === 'REDACTED') return true;
    const isLive = !seen.has(record.id) && !removed.has(record.id);
    seen.add(record.id);
    return isLive;
  };
}

/** A message with a `$patch` record's new text and results. A masked result tells less than the one that it replaces. */
function patched(message: Fields, { content, toolCalls }: Fields): Fields {
  const results = new Map(items(toolCalls).map(({ id, result }) => [id, result]));
  return {
    ...message,
    content: content ?? message.content,
    toolCalls: items(message.toolCalls).map((used) => {
      const amended = { ...used, result: results.get(used.id) ?? used.result, resultDisplay: undefined };
      const tellsMore = used.result == null || !isMasked(amended);
      return results.has(used.id) && tellsMore && !isSameResult(used, amended) ? amended : used;
    }),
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
  repeats,
  reader(turn) {
    const messages: Fields[] = [];
    const places = new Map<unknown, number>();
    turn.atEnd(() => {
      for (const message of messages) {
        turn.nextRecord(message.timestamp);
        turn.say(textOf(message.content));
        for (const used of items(message.toolCalls)) {
          const raw = { id: used.id, tool: used.name, input: used.args, time: message.timestamp ?? used.timestamp };
          const { result } = turn.answered(raw, (call) => resultFor(turn, call, used));
          // A call's own time is that of its end.
          if (result && used.timestamp) result.time = timeOf(used.timestamp);
        }
      }
    });
    return (record) => {
      if (record.type === 'gemini') places.set(record.id, messages.push(record) - 1);
      const patch = fields(record.$patch);
      for (const update of [patch, ...items(patch.updates)]) {
        const place = update.id === undefined ? undefined : places.get(update.id);
        if (place !== undefined) messages[place] = patched(fields(messages[place]), update);
      }
    };
  },
};
