import { plainOutcome } from '../ledger/status.js';
import type { Ending, Observation, Step } from '../ledger/types.js';

const ASKS_CI =
  /^gh (?:pr checks|run (?:view|watch|list)|pr (?:view|status).*statusCheckRollup|pr status|api .*(?:check-runs|check-suites|actions\/runs|\/status\b))|^glab (?:ci|pipeline) (?:status|view|list|get)|^(?:circleci|bk|buildkite) .*(?:status|view)/;
const RED =
  /(?:^|[\t" ])(?:fail|failed|failing|failure|FAILURE|cancelled|timed_out|TIMED_OUT|startup_failure)(?:[\t",']|$)|^[X✗] [^\n]{0,80}|\b[1-9]\d* failing|completed with 'failure'/m;
const WAITING =
  /(?:^|[\t" ])(?:pending|PENDING|in_progress|IN_PROGRESS|queued|QUEUED|running|waiting)(?:[\t",]|$)|^\* |\b[1-9]\d* pending|no checks reported/m;
const GREEN = /\b(?:pass(?:ed|ing)?|success(?:ful)?|SUCCESS)\b|^✓/m;

export function ciStatus(step: Step): Observation[] | undefined {
  const { words, output } = step;
  if (!ASKS_CI.test(words) || / --log/.test(words)) return undefined;
  // A listing starts with the latest run, and a watch ends with the final state.
  const rows = output.split('\n').filter((row) => row.trim() && !/^STATUS\b/.test(row));
  const latest =
    words.startsWith('gh run list') && !words.includes('--json')
      ? (rows[0] ?? '')
      : output.slice(Math.max(0, output.lastIndexOf('Refreshing ')));
  return [ciOutcome({ ...step, output: latest }, /watch|--exit-status|pr checks/.test(words))];
}

/** `byStatus` is for commands that exit with 0 only when the checks passed. */
export function ciOutcome(ending: Ending, byStatus: boolean): Observation {
  const output = ending.output.replace(/\b0 (?:failing|pending|cancelled),?/g, '');
  const shows: Observation['shows'] = ['ci'];
  const lineOf = (match: RegExpExecArray): string =>
    output
      .slice(output.lastIndexOf('\n', match.index) + 1)
      .split('\n', 1)[0]
      ?.slice(0, 120) ?? '';
  const red = RED.exec(output);
  if (red) return { shows, outcome: 'failed', detail: lineOf(red) };
  const waiting =
    byStatus && ending.status === 'ok' && GREEN.test(output.slice(-200)) && ending.output.length > 2000
      ? null
      : WAITING.exec(output);
  if (waiting) return { shows, outcome: 'inconclusive', detail: `it had not finished: ${lineOf(waiting)}` };
  const plain = plainOutcome(ending);
  if (plain.outcome !== 'passed' || GREEN.test(output) || (byStatus && ending.status === 'ok'))
    return { shows, ...plain };
  return { shows, outcome: 'inconclusive', detail: 'it shows no result' };
}
