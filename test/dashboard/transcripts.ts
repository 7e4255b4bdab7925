type Call = [tool: string, input: object, output: string, toolUseResult?: object];

/** A Claude Code session of one turn. */
export function transcriptOf(calls: Call[], closing: string): string {
  const record = (type: string, content: unknown, toolUseResult?: object) =>
    JSON.stringify({ type, toolUseResult, sessionId: 's', cwd: '/srv/shop', message: { role: type, content } });
  return [
    record('user', 'Fix the rounding in the cart.'),
    ...calls.flatMap(([name, input, content, more], n) => [
      record('assistant', [{ type: 'tool_use', id: `call_${n}`, name, input }]),
      record('user', [{ type: 'tool_result', tool_use_id: `call_${n}`, content }], more),
    ]),
    record('assistant', [{ type: 'text', text: closing }]),
  ].join('\n');
}

export const edit = (path: string): Call => [
  'Edit',
  { file_path: `/srv/shop/${path}`, old_string: 'floor(x)', new_string: 'round(x)' },
  'The file has been updated.',
];
export const tests: Call = ['Bash', { command: 'npm test' }, ' Test Files  6 passed (6)\n      Tests  42 passed (42)'];

export const STALE = transcriptOf([edit('src/price.ts'), tests, edit('src/cart.ts')], 'All 42 tests pass.');
export const EARNED = transcriptOf([edit('src/cart.ts'), tests], 'The tests pass.');

const handOver: Call = [
  'Agent',
  { description: 'Tidy', prompt: 'Tidy up.' },
  'Tidied.',
  { status: 'completed', agentId: 'a1' },
];
export const delegated = {
  session: transcriptOf([tests, handOver], 'All 42 tests pass.'),
  subagent: transcriptOf([edit('src/tax.ts')], 'Tidied.'),
};
