// Anthropic's content blocks, which several formats carry.
import type { RawCall, TurnBuilder } from '../builder.js';
import { type Fields, fields, items, string, textOf } from '../values.js';

const CALL_TYPES = new Set<unknown>(['tool_use', 'server_tool_use', 'mcp_tool_use']);

export function isCallBlock(block: Fields): boolean {
  return CALL_TYPES.has(block.type);
}

export function isResultBlock({ type }: Fields): boolean {
  return string(type)?.endsWith('tool_result') ?? false;
}

export function resultBlocks(content: unknown): Fields[] {
  return items(content).filter(isResultBlock);
}

/** Reads an assistant's text and calls, in their order. A sub-agent's prose is not said to the user. */
export function readBlocks(
  turn: TurnBuilder,
  content: unknown,
  origin: Pick<RawCall, 'time' | 'cwd' | 'subagent'> = {},
): void {
  let parts: unknown[] = [];
  function sayParts(): void {
    if (!origin.subagent && parts.length > 0) turn.say(textOf(parts));
    parts = [];
  }
  for (const block of Array.isArray(content) ? (content as unknown[]) : [content]) {
    const call = fields(block);
    if (!isCallBlock(call)) parts.push(block);
    else {
      sayParts();
      turn.call({ id: call.id, tool: call.name, input: call.input, ...origin });
    }
  }
  sayParts();
}

export function contentFlaw(content: unknown): string | undefined {
  return typeof content === 'string' || Array.isArray(content) ? undefined : 'is a message with no text or blocks';
}
