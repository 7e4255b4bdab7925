import { LIMITS } from '../limits.js';
import type { Ledger } from './types.js';

const FAILURE = /fail|error|panic|killed|abort|fatal|timed out|not ok|✖|✗|✘/gi;

/** Outcomes are at the ends of an output, so of a huge one's middle only the lines that speak of a failure are kept. */
export function readable({ warnings }: Pick<Ledger, 'warnings'>, output: string | undefined, event: number): string {
  const { outputEndChars: edge, outputMiddleChars: most, outputLineChars: width } = LIMITS;
  if (output === undefined || output.length <= edge * 2) return output ?? '';
  const kept = new Set<string>();
  const end = output.length - edge;
  let size = 0;
  // The search overlaps both ends, whose cuts may fall inside a line.
  FAILURE.lastIndex = edge - width;
  for (let match = FAILURE.exec(output); match && match.index < end + width; match = FAILURE.exec(output)) {
    const before = output.slice(match.index - width, match.index);
    const rest = output.slice(match.index, match.index + width).split('\n', 1)[0] ?? '';
    const line = before.slice(before.lastIndexOf('\n') + 1) + rest;
    FAILURE.lastIndex = match.index + rest.length;
    size += line.length;
    if (size > most) {
      warnings.push(
        `The output of event ${event + 1} has too many lines about errors, and its middle was not all read.`,
      );
      break;
    }
    kept.add(line);
  }
  return [output.slice(0, edge), ...kept, output.slice(end)].join('\n');
}
