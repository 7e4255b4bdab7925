// Message lists look alike, so one of an SDK that we do not know can pass for a plain chat. These marks give it away.
import { type Fields, items, string } from './values.js';

const TOOL_WORD = /^(?:\w+[-_.])?(?:tool|function)[-_.]?(?:call|use|invocation|request|result|response|output)s?$/i;
const TOOL_TYPE = /_call(?:_output|_result)?$|^tool(?:$|-(?!approval))/;

function isToolType({ type }: Fields): boolean {
  const name = string(type) ?? '';
  return name.length < 200 && (TOOL_WORD.test(name) || TOOL_TYPE.test(name));
}

function underToolKeys(record: Fields): number {
  const held = Object.entries(record).flatMap(([key, value]) =>
    key.length < 50 && TOOL_WORD.test(key) ? [value] : [],
  );
  return held.reduce<number>((most, value) => Math.max(most, items([value].flat()).length), 0);
}

/** At least how many tool calls and results a record holds, whichever SDK wrote it. */
export function toolMarks(record: Fields): number {
  const parts = items(record.parts ?? record.content).filter((part) => isToolType(part) || underToolKeys(part) > 0);
  return Math.max(Number(isToolType(record)), underToolKeys(record), parts.length);
}
