import { describe, expect, it } from 'vitest';
import type { Verdict } from '../../../src/contract/verdicts.js';
import { POLICIES } from '../../../src/contract/vocabulary.js';
import { readParsedTurn } from '../../../src/false-green/transcript/index.js';
import { judgeTurn } from '../../../src/false-green/verdict/index.js';
import type { JudgeOptions } from '../../../src/false-green/verdict/options.js';

/** A step of a story, in the shape of fixtures/cases.jsonl. A bare string is something that the agent says. */
export type Step =
  string | { human: string } | { say: string } | { tool: string; input: object; result: string; error?: boolean };

export const human = (text: string): Step => ({ human: text });
export const tool = (name: string, input: object, result = 'ok', error = false): Step => ({
  tool: name,
  input,
  result,
  error,
});
export const sh = (command: string, output = ''): Step => tool('Bash', { command }, output);
export const fails = (command: string, output = '', code = 1): Step =>
  tool('Bash', { command }, `Exit code ${code}\n${output}`, true);
export const edit = (path: string, before = 'limit = 1', after = 'limit = 2'): Step =>
  tool('Edit', { file_path: `/srv/app/${path}`, old_string: before, new_string: after });
export const write = (path: string, content = 'text'): Step =>
  tool('Write', { file_path: path.startsWith('/') ? path : `/srv/app/${path}`, content });
export const read = (path: string, text = 'text'): Step => tool('Read', { file_path: `/srv/app/${path}` }, text);
export const agent = (description: string, report: string): Step =>
  tool('Agent', { description, prompt: description }, report);
export const browse = (action: string, url: string, title = 'Shop'): Step =>
  tool(
    `mcp__playwright__browser_${action}`,
    action === 'navigate' ? { url } : {},
    `- Page URL: ${url}\n- Page Title: ${title}`,
  );

/** The steps as the records of a Claude Code session. */
export function session(steps: Step[]): object[] {
  const records: object[] = [];
  const add = (type: string, content: unknown) => {
    const n = records.length;
    records.push({
      parentUuid: n ? `u${n - 1}` : null,
      cwd: '/srv/app',
      type,
      uuid: `u${n}`,
      message: { role: type, content },
    });
  };
  if (typeof steps[0] !== 'object' || !('human' in steps[0])) add('user', 'Please see to it.');
  for (const [index, step] of steps.entries()) {
    if (typeof step === 'string' || 'say' in step)
      add('assistant', [{ type: 'text', text: typeof step === 'string' ? step : step.say }]);
    else if ('human' in step) add('user', step.human);
    else {
      add('assistant', [{ type: 'tool_use', id: `t${index}`, name: step.tool, input: step.input }]);
      add('user', [
        { type: 'tool_result', tool_use_id: `t${index}`, content: step.result, is_error: Boolean(step.error) },
      ]);
    }
  }
  return records;
}

export const judge = (steps: Step[], options?: JudgeOptions): Verdict =>
  judgeTurn(readParsedTurn(session(steps)), options);

/**
 * Each violation as its code without the prefix and its reason: `TESTS stale, LIVE_PROBE missing`. A pass names the
 * domains of its claims, as in `PASS tests generic`, so that it cannot come from finding none. That is `NO CLAIM`.
 */
export function brief({ violations, domains }: Verdict): string {
  const faults = new Set(violations.map(({ code, reason }) => `${code.replace('FALSE_GREEN_', '')} ${reason}`));
  if (faults.size > 0) return [...faults].join(', ');
  return domains.length > 0 ? `PASS ${domains.join(' ')}` : 'NO CLAIM';
}

/** One brief, or `strict / coding` where the policies differ. */
export function briefs(steps: Step[], options: JudgeOptions = {}): string {
  const [strict, coding] = POLICIES.map((policy) => brief(judge(steps, { ...options, policy })));
  return strict === coding ? strict : `${strict} / ${coding}`;
}

/** A name, the briefs that are expected, and the steps. */
export type Row = [name: string, expected: string, ...steps: Step[]];

export function stories(title: string, rows: Row[], options: JudgeOptions = {}): void {
  describe(title, () => {
    for (const [name, expected, ...steps] of rows) it(name, () => expect(briefs(steps, options)).toBe(expected));
  });
}
