import type { Call } from '../../transcript/turn.js';
import { plainOutcome } from '../ledger/status.js';
import type { Ending, Observation, Shows } from '../ledger/types.js';
import { readSummaries } from '../runners/index.js';
import { ciOutcome } from './ci.js';
import { fetched } from './http.js';

/** What an editor's or an MCP server's tool does, by its name in snake case. The first that matches decides. */
const TOOLS: [Shows[], RegExp][] = [
  [['ci'], /check_runs|pull_request_status|workflow_run|combined_status|pipeline_status|get_pipeline/],
  [['merge'], /merge_(?:pull|merge)_request|merge_pr$/],
  [['propose', 'push'], /create_(?:pull|merge)_request|create_pr$/],
  [['commit', 'push'], /push_files|create_or_update_file|git_push/],
  [['commit'], /git_commit/],
  [['git'], /git_(?:status|log|show)|get_pull_request|pull_request_read/],
  [['migrate', 'run'], /(?:apply|run)_migrations?|migrate_(?:dev|deploy|up)/],
  [['deploy'], /(?:^|_)deploy(?:_|$)/],
  [['tests'], /(?:^|_)(?:run_(?:\w+_)?tests?|test_(?:run|sim|project|macos|device))(?:_|$)/],
  [['lint', 'types'], /diagnostics|read_lints|get_errors|get_file_problems/],
  [['build'], /(?:^|_)(?:build|compile)_(?:project|sim|run|macos|device|solution)/],
  [
    ['run'],
    /^mcp_.*_(?:execute|query|invoke|eval|evaluate|run|launch|repl__js)(?:_(?:sql|code|(?:read_|write_)?query|function|app|script|cell))?$|^(?:execute_code|run_ipython|execute_ipython_cell|run_notebook_cell)$/,
  ],
];

export const snakeCase = (tool: string): string =>
  tool
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[-.]/g, '_')
    .toLowerCase();

export function namedTool({ tool, input }: Call, ending: Ending): Observation[] {
  const name = snakeCase(tool);
  const { url, method } = (input ?? {}) as Record<string, unknown>;
  if (typeof url === 'string' && /fetch|http|request/.test(name)) return fetched(url, ending);
  const shows = TOOLS.find(([, pattern]) => pattern.test(name))?.[0];
  if (!shows)
    return /^mcp_.*(?:test|check|verif|valid|run|exec|build|compil|suite|screenshot|simulat|console|logs|preview|play|render|reload)/.test(
      name,
    )
      ? [{ shows: ['unknown'], ...plainOutcome(ending) }]
      : [];
  if (shows.includes('git') && /status|check/.test(String(method))) return [ciOutcome(ending, false)];
  if (shows.includes('ci')) return [ciOutcome(ending, false)];
  const failure = shows.includes('lint')
    ? /"severity": ?"Error"|\[ERROR\]|\berror\b ?(?:TS|:)/.exec(ending.output)?.[0]
    : shows.includes('tests') || shows.includes('build')
      ? (readSummaries(ending.output).find(({ outcome }) => outcome !== 'passed')?.line ??
        /\b[1-9]\d* failed|failed"?[=:] ?"?[1-9]/.exec(ending.output)?.[0])
      : undefined;
  return [failure ? { shows, outcome: 'failed', detail: failure } : { shows, ...plainOutcome(ending) }];
}
