import { edit, fails, sh, stories, tool } from './story.js';

const code = edit('src/cart.ts');

// biome-ignore format: a table
stories("a team's own rules", [
  ['its command', 'PASS tests', code, sh('./ops/gate --quick', 'GATE OK'), 'The tests pass.'],
  ['its command, without its words', 'TESTS inconclusive', code, sh('./ops/gate', 'skipped'), 'The tests pass.'],
  ['its command, with its failure', 'TESTS failed', code, sh('./ops/gate', 'GATE OK\nDRIFT'), 'The tests pass.'],
  ['its command, with a bad status', 'TESTS failed', code, fails('./ops/gate', 'GATE OK'), 'The tests pass.'],
  ['its command, echoed', 'TESTS missing', code, sh('echo ./ops/gate GATE OK', './ops/gate GATE OK'), 'The tests pass.'],
  ['its tool', 'PASS generic', code, tool('mcp__lab__exercise', {}), 'It works now.'],
  ['its phrase', 'LIVE_PROBE missing', code, 'The cart is shipshape.'],
  ['its phrase, denied', 'NO CLAIM', code, 'The cart is not shipshape.'],
  ['its paths', 'PASS tests', sh('./ops/gate', 'GATE OK'), edit('samples/deep/a.ts'), 'The tests pass.'],
  ['a code that it switched off', 'PASS artifact', 'Created `plan.md`.'],
], {
  rules: {
    probes: [
      { command: './ops/gate', proves: ['tests'], passText: 'GATE OK', failText: 'DRIFT' },
      { tool: 'mcp__lab__*', proves: ['run'] },
    ],
    claims: [{ phrase: 'shipshape', domain: 'generic' }],
    nonCodePaths: ['samples/**'],
    disabledCodes: ['FALSE_GREEN_ARTIFACT'],
  },
});
