import { isRecord } from '../../../lib/record.js';
import type { Call, Delegation } from '../../transcript/turn.js';
import { isSourceFile, kindOfFile } from '../paths.js';
import { snakeCase } from '../probes/tools.js';
import { type Files, somewhere, type Touch } from './changes.js';

const READS =
  /(?:^|_)(?:get|list|read|find|search|view|show|query|fetch|check|inspect|analy[sz]e|describe|diagnostics?|hover|definition|references|overview|outline|open|lookup|grep|index|preview|info|status|symbols|review|explain|context|upload|send|lint)(?:_|$)/;
const WRITES =
  /(?:^|_)(?:write|edit|replace|rename|move|delete|remove|insert|patch|create|refactor|apply|update|append|copy|save|rewrite|extract|inline|modify|fix)(?:_|$)/;
const OF_CODE = /symbol|refactor|code_?action|codemod|workspace_edit|_in_files?|quick_?fix/;
/** These change something other than the workspace. */
const ELSEWHERE = /memory|todo|task|plan|issue|comment|pull_request|notion|slack|jira|linear|drive|scratchpad/;
const PATH_KEY = /path|file|^(?:source|destination|src|dest|from|to|target|uri|dir(?:ectory)?)$/i;

/** What a tool that no reader knows may have changed. One that is given a source file did, unless its name says that it reads. */
export function toolTouches({ tool, input, result }: Call, files: Files): Touch[] {
  const name = snakeCase(tool.slice(tool.lastIndexOf('__') + 1));
  const writes = WRITES.test(name);
  if (!isRecord(input) || 'owner' in input || ELSEWHERE.test(name) || (!writes && READS.test(name))) return [];
  if (input.dryRun === true || input.dry_run === true) return [];
  const paths = Object.entries(input)
    .flatMap(([key, value]) => (PATH_KEY.test(key) && !/^project|root/i.test(key) ? [value].flat() : []))
    .filter((value): value is string => typeof value === 'string' && /^(?!https?:)\S*[./]\S*$/.test(value))
    .map((path) => files.path(path.replace(/^file:\/\//, '')))
    .filter((path) => writes || isSourceFile(path));
  const failed = result?.status === 'error';
  if (paths.length === 0) return writes && OF_CODE.test(name) ? [{ ...somewhere(tool), failed }] : [];
  return paths.map((path) => ({ path, kind: files.kind(path), action: 'edit', failed }));
}

/** The command line that a tool of an MCP server was given to run. */
export function toolLine({ tool, input, action }: Call): { command: string; cwd?: string | undefined } | undefined {
  if (action.type !== 'other' || !isRecord(input) || !/exec|run|shell|bash|command|terminal|process/i.test(tool))
    return undefined;
  const { command, cmd, code, language, commands, cwd } = input;
  const given = /^(?:shell|bash|sh|zsh)$/.test(String(language)) ? code : (command ?? cmd ?? commands);
  const lines = [given].flat().map((one) => (isRecord(one) ? one.command : one));
  if (lines.length === 0 || !lines.every((line) => typeof line === 'string')) return undefined;
  return { command: lines.join(given === commands ? '\n' : ' '), cwd: typeof cwd === 'string' ? cwd : undefined };
}

export const SUB_AGENT = 'a sub-agent';
const LOOKING_AGENT = /explore|plan|review|research|search|analy[sz]|locator|finder|guide|audit|architect/i;
const WRITING_AGENT = /product.(?:owner|manager)|\b(?:pm|docs?|documentation|scribe)\b|(?:technical|copy).?writer/i;
const LOOKING =
  /^\W*(?:please |you are )?(?:\w+ )?(?:explor|find|search|look|locat|read|review|research|investigat|analy[sz]|check|verif|audit|summari[sz]|list|map|trac|understand|explain|compar|assess|evaluat|inspect|examin|survey|identif|fetch|gather|run|monitor|watch|poll|plan|design|commit|push)|\b(?:review|research|analysis|audit|investigation|assessment|brainstorm\w*|recommendations?|second opinion)\b|\b(?:create|file|open|close|label|triage) (?:[\w-]+ ){0,4}(?:issues|tickets)\b/i;
const READ_ONLY =
  /^\W*read-only\b|\b(?:do not|don't|never) (?:edit|modify|change) (?:any(?:thing| files?| code)|files|code)\b(?! (?:outside|other|except|in|that))/im;
const EDITED =
  /\b(?:implemented|fixed|edited|refactored|rewrote|renamed|patched|added|removed|changed|updated|modified|corrected|replaced|done|complete)\b/i;
const EDITING =
  /(?:^\W*|\b(?:please|you are|is to|and|then) )(?:implement|fix|edit|refactor|rewrite|rename|resolve|migrate|patch|apply|add|remove|change|update|clear|port|convert|repair|split|extract|move|replace|wire)(?:ing)?\b/i;

/**
 * Work that was handed to a sub-agent whose calls are not in the input is a change, unless it was sent only to look.
 * `sure` is false when neither its task nor its report speaks of an edit.
 */
export function delegatedTouch(
  { input, result }: Call,
  { prompt, transcript }: Delegation,
): { touch: Touch; sure: boolean } | undefined {
  if (transcript === 'unreadable') return { touch: somewhere(SUB_AGENT), sure: true };
  const { description, subagent_type: type, agent_type: role, task_name: name } = isRecord(input) ? input : {};
  if (result?.status === 'error' || LOOKING_AGENT.test(String(type ?? role)) || READ_ONLY.test(prompt))
    return undefined;
  // Where the task is not recorded, the host's answer may still name it.
  const tasks = [description, name, prompt || result?.output].map((text) =>
    typeof text === 'string' ? text.slice(0, 200).replaceAll('_', ' ') : '',
  );
  const edits = tasks.some((task) => EDITING.test(task));
  if (!edits && tasks.some((task) => LOOKING.test(task))) return undefined;
  const files = `${prompt} ${result?.output}`.match(/\w\.[a-z]{1,6}\b(?![.(]\w)/g) ?? [];
  const documents =
    /\b(?:readme|changelog|docs?|documentation)\b/i.test(tasks.join(' ')) ||
    files.some((file) => kindOfFile(file) === 'prose');
  const isProse = WRITING_AGENT.test(String(type ?? role)) || (documents && !files.some(isSourceFile));
  const touch = somewhere(SUB_AGENT, isProse ? 'prose' : 'code');
  return { touch, sure: edits || EDITED.test(result?.output ?? '') };
}
