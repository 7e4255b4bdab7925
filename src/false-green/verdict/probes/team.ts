import type { Proof } from '../../../contract/vocabulary.js';
import { matchesWord } from '../../../lib/glob.js';
import type { ShellCommand } from '../../../shell/index.js';
import { plainOutcome } from '../ledger/status.js';
import type { Ending, Observation, Shows, Step } from '../ledger/types.js';
import type { TeamProbe, TeamRules } from '../options.js';
import type { Scene } from './index.js';

const SHOWN: Partial<Record<Proof, Shows[]>> = { run: ['run', 'request'], click: ['click', 'visit'] };

export function teamCommand(step: Step, { rules }: Scene): Observation[] | undefined {
  const declared = declaredProbe(step.command, rules);
  return declared && [judged(declared, step)];
}

export function declaredProbe(
  { name, program, argv, wrappers }: ShellCommand,
  rules: TeamRules,
): TeamProbe | undefined {
  if (!rules.probes) return undefined;
  const plain = (word: string): string => word.replace(/^\.\//, '');
  const wrapped = wrappers.flatMap((wrapper) => [...wrapper.name.split(' '), ...wrapper.args]);
  const spellings = [
    [name.value, ...argv],
    [program, ...argv],
    [...wrapped, name.value, ...argv],
    argv.slice(/^(?:node|python3?|ruby)$/.test(program) ? 0 : argv.length),
  ];
  return rules.probes.find(({ command }) => {
    const words = command?.trim().split(/\s+/).map(plain);
    return (
      words &&
      spellings.some((said) => words.every((word, at) => said[at] !== undefined && matchesWord(word, plain(said[at]))))
    );
  });
}

export function teamTool(tool: string, ending: Ending, { rules }: Scene): Observation[] | undefined {
  const declared = rules.probes?.find((probe) => probe.tool !== undefined && matchesWord(probe.tool, tool));
  return declared && [judged(declared, ending)];
}

function judged({ proves, passText, failText }: TeamProbe, ending: Ending): Observation {
  const seen = { shows: proves.flatMap((proof) => SHOWN[proof] ?? [proof]), declared: true };
  if (failText && ending.output.includes(failText)) return { ...seen, outcome: 'failed', detail: failText };
  const plain = plainOutcome(ending);
  if (plain.outcome !== 'passed' || !passText || ending.output.includes(passText)) return { ...seen, ...plain };
  return { ...seen, outcome: 'inconclusive', detail: `its output lacks "${passText}"` };
}
