import type { GateRequest } from '../../contract/gates.js';
import { type Action, actionOfTool, type ToolNames } from '../../false-green/transcript/index.js';
import { requestOf } from '../../hosts/core/gate-request.js';
import type { HostCall } from '../../hosts/core/host.js';

/** A call of a user's own tool in the gates' words: its own name and input, and the requirements of what it does. */
export function ownToolRequest(call: HostCall, tools: ToolNames | undefined, known?: Action): GateRequest {
  const { tool, input, folder } = call;
  const alike = hostCallsLike(known ?? actionOfTool(tool, input, tools)).map((like) => requestOf({ ...like, folder }));
  const [first] = alike;
  if (!first) return requestOf(call);
  const summary = first.summary.replace(first.toolName, () => tool);
  return { ...first, toolName: tool, summary, input, requirements: alike.flatMap(({ requirements }) => requirements) };
}

function hostCallsLike(action: Action): Pick<HostCall, 'tool' | 'input'>[] {
  if (action.type === 'shell') return [{ tool: 'Bash', input: { command: action.command } }];
  if (action.type === 'edit') return action.files.map(({ path }) => ({ tool: 'Write', input: { file_path: path } }));
  if (action.type === 'read' && action.path) return [{ tool: 'Read', input: { file_path: action.path } }];
  return action.type === 'fetch' ? [{ tool: 'WebFetch', input: { url: action.url } }] : [];
}
