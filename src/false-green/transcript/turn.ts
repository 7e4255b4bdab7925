/** What every reader produces: the events since the last human message, in one shape for all formats. */
export interface Turn {
  /** The reader's name, such as `claude-code`. */
  format: string;
  /** The human message that opened the turn, where the format records it. */
  prompt?: string;
  cwd?: string;
  /** The line on which the turn starts, where it is known without reading the history before it. */
  line?: number;
  /** When the turn began and when the next one did, in milliseconds since the epoch, where that is recorded. */
  from?: number;
  until?: number;
  /** Sub-agents that an earlier turn started, and that report in this one. */
  lateAgents?: string[];
  /** In the order in which the agent produced them. */
  events: TurnEvent[];
  /** False for a transcript that records no tool results at all. */
  recordsResults: boolean;
  /** What was cut or could not be read, as whole sentences for the verdict. */
  warnings?: string[];
  /** Reads the turn before this one on demand. An unreadable history gives undefined. */
  previous: () => Turn | undefined;
}

export type TurnEvent = Message | Call;

/** The agent's own words to the user. Thinking, CLI notices and sub-agents' prose are left out. */
export interface Message {
  kind: 'message';
  text: string;
  /** The message is a finish call, which claims completion whatever its text says. */
  finish?: boolean;
  time?: number;
}

export interface Call {
  kind: 'call';
  /** The call's id, which is also the `tool_use_id` that the host gives its hooks. */
  id?: string;
  /** The tool's name and input as the transcript has them. */
  tool: string;
  input: unknown;
  action: Action;
  /** Absent when the transcript holds no result for this call. */
  result?: Result;
  /** Files that the host itself saw change while the call ran, whatever its input says. Never a whole list: an empty
   * one says that something changed, and not what. */
  changed?: FileEdit[];
  /** A sub-agent made the call, and its own record is in the input. */
  subagent?: boolean;
  /** Milliseconds since the epoch, where the format records it. */
  time?: number;
}

/** What a call does, in terms that are the same for every harness. */
export type Action =
  | { type: 'shell'; command: string; cwd?: string }
  | { type: 'edit'; files: FileEdit[] }
  | { type: 'read'; path?: string }
  | { type: 'fetch'; url: string }
  | Delegation
  | { type: 'other' };

export interface Delegation {
  type: 'delegate';
  prompt: string;
  /** Names the sub-agent's own transcript, where that is a separate file. */
  agentId?: string;
  /** Names the folder of a Claude Code workflow, which holds a transcript for each of its agents. */
  workflowId?: string;
  /**
   * `read`: the sub-agent's calls are among the turn's events. `unreadable`: its transcript was looked for, and is
   * missing or broken, so it may have changed anything. Absent where there was nowhere to look.
   */
  transcript?: 'read' | 'unreadable';
}

/** A team's own names for tools, by what they do. */
export interface ToolNames {
  shell?: string[];
  edit?: string[];
  read?: string[];
}

export interface FileEdit {
  path: string;
  op: 'write' | 'update' | 'delete';
  /** The text that was replaced and the text that replaced it, where the call shows them. */
  before?: string;
  after?: string;
}

export interface Result {
  /** What the tool printed, without the harness's own headers. Later polls of a background job are joined in. */
  output: string;
  /**
   * `refused` never ran (denied, blocked or malformed). `running` had not ended when the turn did.
   * `unknown` ran, but the format does not say how it ended.
   */
  status: 'ok' | 'error' | 'refused' | 'running' | 'unknown';
  exitCode?: number;
  /** The output belongs to a batch of calls, and cannot be told apart among them. */
  shared?: boolean;
  /** The harness cut the output, so a summary may be missing. */
  truncated?: boolean;
  /** The file in which the harness kept the whole of an output that it cut. Absent once that file has been read. */
  savedIn?: string;
  /** When the call ended, where the format records it. */
  time?: number;
  /** For a job that reported later: how many of the turn's events came before its outcome. */
  settledAt?: number;
}
