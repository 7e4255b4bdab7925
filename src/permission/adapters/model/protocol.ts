/** What the two protocols have in common. */

export interface ModelTool {
  name: string;
  description: string;
  /** A JSON Schema. */
  parameters: { type: 'object' } & Record<string, unknown>;
}

export interface Opening {
  name: string;
  baseUrl: string;
  key: string;
  maxOutputTokens: number;
  fetch: typeof fetch;
  system: string;
  prompt: string;
  tools: ModelTool[];
}

export interface ToolUse {
  id: string;
  name: string;
  input: unknown;
}

export interface ModelReply {
  end: 'complete' | 'refused' | 'cut';
  uses: ToolUse[];
  /** Undefined where the server does not count. */
  tokens: { input: number; output: number } | undefined;
}

/** One conversation. `send` can be called again after it has thrown. */
export interface Dialogue {
  send(signal: AbortSignal): Promise<ModelReply>;
  answer(results: { id: string; text: string }[]): void;
}

/** Ends a review as failed. The message is shown to operators, so it holds nothing that the server sent. */
export class ModelFailure extends Error {}
