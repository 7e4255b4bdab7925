import { plainOutcome } from '../ledger/status.js';
import type { Ending, Observation, Shows, Step } from '../ledger/types.js';
import { summariesOf } from './runners.js';

const ASKS_CI =
  /^gh (?:pr checks|run (?:view|watch|list)|pr (?:view|status|list).*statusCheckRollup|pr status|api .*(?:check-runs|check-suites|actions\/runs|\/status\b))|^glab (?:ci|pipeline) (?:status|view|list|get)|^(?:circleci|bk|buildkite) .*(?:status|view)|^(?:\w+ )?\S*\b(?:watch|wait|poll)[_-](?:for[_-])?(?:ci|checks)\b/i;
const RED =
  /(?:^|[\t" =])(?:fail|failed|failing|failure|cancell?ed|timed_out|startup_failure|action_required|FAILURE|ERROR|CANCELL?ED|TIMED_OUT|STARTUP_FAILURE|ACTION_REQUIRED)(?:[\t",']|$)|^[X✗] [^\n]{0,80}|\b[1-9]\d* (?:failing|cancelled)|completed with '(?:failure|cancelled)'/m;
const WAITING =
  /(?:^|[\t" ])(?:pending|PENDING|in_progress|IN_PROGRESS|queued|QUEUED|running|waiting)(?:[\t",]|$)|^\* |\b[1-9]\d* pending|no checks reported/m;
const GREEN = /\b(?:pass(?:ed|ing)?|success(?:ful)?|SUCCESS|GREEN)\b|^✓/m;
/** What a green pipeline has run, for a claim that does not say where a check passed. */
const PIPELINE: Shows[] = ['tests', 'lint', 'types', 'build', 'format'];

export function ciStatus(step: Step): Observation[] | undefined {
  const { words, output, command } = step;
  if (!ASKS_CI.test(words)) return undefined;
  if (/ --log/.test(words)) {
    const summary = summariesOf(step).findLast(({ check }) => check === 'tests');
    const passed = summary?.outcome === 'passed' && !words.includes('--log-failed');
    return passed ? [{ shows: ['tests'], outcome: 'passed', detail: summary.line }] : [];
  }
  const waits = /watch|wait|--exit-status/i.test(words);
  // These exit with 0 only once every check has passed.
  if (waits && step.status === 'ok' && /^gh (?:pr checks|.*--exit-status)/.test(words) && !RED.test(latestOf(output)))
    return [{ shows: ['ci'], mayShow: PIPELINE, outcome: 'passed' }];
  // A listing starts with the latest run, and a watch or a loop ends with the final state.
  const rows = output.split('\n').filter((row) => row.trim() && !/^STATUS\b/.test(row));
  const polls = command.conditional || command.program !== 'gh';
  const latest =
    words.startsWith('gh run list') && !words.includes('--json') && !polls
      ? (rows[0] ?? '')
      : polls && !output.includes('\t')
        ? (rows.findLast((row) => [RED, WAITING, GREEN].some((state) => state.test(row))) ?? '')
        : latestOf(output);
  return [ciOutcome({ ...step, output: latest }, words.includes('pr checks') && !words.includes('--json'))];
}

/** Of a table that was printed again and again, each check's last row. */
function latestOf(output: string): string {
  const rows = output.slice(Math.max(0, output.lastIndexOf('Refreshing '))).split('\n');
  const repeats = /Refreshing |Press Ctrl\+C/.test(output);
  const last = new Map(rows.map((row) => [row.split('\t', 1)[0], row]));
  return rows
    .filter(
      (row) =>
        !WAITING.test(row) ||
        (last.get(row.split('\t', 1)[0]) === row && (row.includes('\t') || !repeats || row.startsWith('* '))),
    )
    .join('\n');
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
  const waiting = WAITING.exec(output);
  if (waiting) return { shows, outcome: 'inconclusive', detail: `it had not finished: ${lineOf(waiting)}` };
  const plain = plainOutcome(ending);
  if (plain.outcome !== 'passed' || GREEN.test(output) || (byStatus && ending.status === 'ok' && !/skipp/.test(output)))
    return { shows, mayShow: PIPELINE, ...plain };
  return { shows, outcome: 'inconclusive', detail: 'it shows no result' };
}
