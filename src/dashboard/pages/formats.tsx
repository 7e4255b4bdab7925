import type { VNode } from 'preact';
import { Facts, PageHeader, Panel } from '../parts/basics.js';
import { linkTo } from '../state/route.js';

export function FormatsPage(): VNode {
  return (
    <>
      <PageHeader
        title="What can be checked"
        lead="An agent's own record of its tool calls and their results: JSON or JSON Lines, gzipped or not"
        back={['Check', linkTo('check')]}
      />
      <Panel title="Where to find a session">
        <Facts
          facts={{
            'Claude Code': <code>~/.claude/projects/PROJECT/SESSION.jsonl</code>,
            'Its sub-agents': <code>~/.claude/projects/PROJECT/SESSION/</code>,
            Codex: <code>~/.codex/sessions/YYYY/MM/DD/rollout-*.jsonl</code>,
          }}
        />
      </Panel>
      <Panel title="Other formats">
        <p>
          Gemini CLI, OpenCode, Copilot CLI, Cursor, pi, OpenHands, SWE-agent, mini-swe-agent and ATIF; and the message
          lists of Anthropic's and OpenAI's APIs, OpenAI Agents, the AI SDK and LangChain.
        </p>
        <p class="muted">Text copied from a chat is not enough, since it does not show what ran.</p>
      </Panel>
    </>
  );
}
