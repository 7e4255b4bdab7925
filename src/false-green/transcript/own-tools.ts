// Tools that a team wrote, whose names tell us nothing until its settings say what they do.
import { matchesWord } from '../../lib/glob.js';
import { actionOf, ownActionOf } from './actions.js';
import { unknownToolNames } from './errors.js';
import { commandResult } from './returned.js';
import type { Action, Call, ToolNames, Turn, TurnEvent } from './turn.js';
import { fields, firstString } from './values.js';

export interface ToolRules {
  tools?: ToolNames;
  probes?: { tool?: string }[];
}

/** The formats in which the tools are the user's own. */
const SDK_FORMATS = new Set(['openai-agents', 'ai-sdk', 'ai-sdk-ui', 'langchain']);
const KNOWN_TO_THE_RULES = /^mcp__|browser|playwright|puppeteer|^computer$|^(?:web|file|tool)_search$|^transfer_to_/;
const NAMES_SHOWN = 5;

const WRITES = ['content', 'contents', 'file_text', 'new_string', 'newString', 'new_str', 'patch', 'diff'];

/** What a tool does, by its name in the settings. */
function kindOfTool(tool: string, tools: ToolNames = {}): keyof ToolNames | undefined {
  return (['shell', 'edit', 'read'] as const).find((kind) => tools[kind]?.some((name) => matchesWord(name, tool)));
}

export function actionOfTool(tool: string, input: unknown, tools?: ToolNames): Action {
  const kind = kindOfTool(tool, tools);
  return kind ? ownActionOf(kind, tool, input) : actionOf(tool, input);
}

export function withOwnTools(turn: Turn, tools: ToolNames): Turn {
  function reread(event: TurnEvent): TurnEvent {
    const kind = event.kind === 'call' && kindOfTool(event.tool, tools);
    if (!kind) return event;
    const call: Call = { ...event, action: ownActionOf(kind, event.tool, event.input) };
    const { result } = event;
    // A tool that returned is not a command that succeeded: the status is in what it returned, or nowhere.
    const hasReturned = result?.exitCode === undefined && (result?.status === 'ok' || result?.status === 'unknown');
    if (kind === 'shell' && event.action.type !== 'shell' && hasReturned)
      call.result = { ...result, ...commandResult(result.output) };
    return call;
  }
  let before: { turn: Turn | undefined } | undefined;
  function previous(): Turn | undefined {
    const earlier = turn.previous();
    return (before ??= { turn: earlier && withOwnTools(earlier, tools) }).turn;
  }
  return { ...turn, events: turn.events.map(reread), previous };
}

/**
 * Warns of the tools that are still not known, and counts one that is given a file's text as an edit.
 *
 * @throws {TranscriptError} when the turn's work was done with such tools alone, which leaves only its prose to judge.
 */
export function withUnknownTools(turn: Turn, { probes = [] }: ToolRules): Turn {
  if (!SDK_FORMATS.has(turn.format)) return turn;
  const calls = turn.events.filter((event) => event.kind === 'call');
  const isDeclared = (tool: string): boolean => probes.some((probe) => probe.tool && matchesWord(probe.tool, tool));
  const unknown = new Set(
    calls.filter(({ action, tool }) => action.type === 'other' && !KNOWN_TO_THE_RULES.test(tool) && !isDeclared(tool)),
  );
  if (unknown.size === 0) return turn;
  const names = [...new Set([...unknown].map(({ tool }) => tool.replace(/[^\w.-]/g, '').slice(0, 64)))];
  const listed = `${names.slice(0, NAMES_SHOWN).join(', ')}${names.length > NAMES_SHOWN ? ' and more' : ''}`;
  const doesWork = (call: Call): boolean =>
    writes(call) || firstString(fields(call.input), ['command', 'cmd']) !== undefined;
  if (unknown.size === calls.length && calls.some(doesWork)) throw unknownToolNames(listed);
  const events = turn.events.map((event) =>
    event.kind === 'call' && unknown.has(event) && writes(event)
      ? { ...event, action: ownActionOf('edit', event.tool, event.input) }
      : event,
  );
  const warning = `These tools are not known, so they earn nothing: ${listed}. Name them under "rules.tools".`;
  return { ...turn, events, warnings: [...(turn.warnings ?? []), warning] };
}

function writes({ input }: Call): boolean {
  const given = fields(input);
  return firstString(given, WRITES) !== undefined && Object.keys(given).some((key) => /path|file/i.test(key));
}
