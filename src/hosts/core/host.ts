// What a host's folder gives the core: its payloads as events, our answers as its replies, and its installation.
import type { GateRequest } from '../../contract/gates.js';
import type { Turn } from '../../false-green/transcript/turn.js';
import type { Setup } from '../install/setup.js';

interface InSession {
  session: string;
  /** Where the agent is now, which the model can choose. */
  cwd?: string;
  /** The session's transcript, also inside a sub-agent. */
  transcript?: string;
}

export interface StopEvent extends InSession {
  kind: 'stop';
  /** A hook has already sent this turn back. */
  isRepeat: boolean;
  /** The closing message, which may not be in the transcript yet. */
  claim?: string;
  /** For a host that writes its transcript late and does not send the closing message: waits until it has. */
  written?: () => Promise<void>;
  subagent?: { id?: string; type?: string; transcript?: string };
}

export interface CallEvent extends InSession {
  kind: 'before-call' | 'permission' | 'after-call';
  /** In Claude Code's names and fields (`Bash`, `Write`…), or as `apply_patch`, wherever one of those fits. */
  tool: string;
  input: unknown;
  callId?: string;
  /** The sub-agent that makes the call. */
  agent?: string;
  /** The host's permission mode. */
  mode?: string;
  /** Before a call: the host has no event for permissions, so the call is put to a gate now. */
  isGated?: boolean;
}

export type HookEvent = StopEvent | CallEvent | (InSession & { kind: 'turn-start' | 'session-end' });

export type Decision = { behavior: 'allow' } | { behavior: 'deny'; message: string };

/** What the user chose at the host's own prompt. */
export type HostAnswer = 'allowed' | 'refused';

/** An empty answer decides nothing. */
export interface Answer {
  /** Sends a turn back, with this reason. */
  block?: string;
  decision?: Decision;
  /** For the user alone. */
  notice?: string;
}

/** A tool call, with what only its host can tell. */
export interface HostCall {
  tool: string;
  input: unknown;
  /** Where it runs; undefined when that is not known. */
  folder: string | undefined;
  /** What an approval would grant beyond the call itself. A review must cover each of these too. */
  extras?: GateRequest['requirements'];
}

export interface Host {
  /** As `init` and `hook --host` take it. */
  name: string;
  title: string;
  /** Gives undefined for an event that is not ours. `named` is the hook line's `--event`, if it has one. */
  read: (payload: unknown, named?: string) => HookEvent | undefined;
  /** What to print. There is no event when the payload could not be read. */
  reply: (answer: Answer, event?: HookEvent) => object | undefined;
  /** Where the user started the session, for a host whose `cwd` the model can move. */
  sessionFolder?: (event: HookEvent) => string | undefined;
  /** `turn` is the one in progress, if it can be read. */
  callOf: (event: CallEvent, turn?: Turn) => HostCall;
  /** For a host that shows its own prompt while the hook waits: how to learn what the user has answered since a time. */
  ownPrompt?: () => Promise<{ answerTo: (event: CallEvent, since: number) => HostAnswer | undefined }>;
  /** Loaded on demand, because no hook needs it. */
  setup: () => Promise<Setup>;
}

/** Where one run of `proofgate hook` stands. */
export interface Hooked {
  host: Host;
  data: string;
  /** The session's folder, which decides the connection, the read root and the settings. */
  folder: string;
}

/** The hosts end a hook after 600 s. This leaves time to start the service, review and recheck. */
export const LONGEST_WAIT_SECONDS = 420;
