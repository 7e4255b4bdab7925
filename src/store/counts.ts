import { type GateFilter, selectGates } from './gates.js';
import type { OriginFilter } from './origins.js';
import { selectFrom } from './pages.js';
import type { Sql } from './sql.js';
import type { Amount } from './tallies.js';
import { selectVerdicts } from './verdicts.js';

// The names of what statistics count. The running tallies use them, and so does a count of the rows themselves.
// A name is its parts joined by colons: gate:STATE:SOURCE, wait:SOURCE:BUCKET, waited:SOURCE, review:STATUS:ADAPTER,
// verdict:OUTCOME, code:CODE, flagged:PROJECT, and for flags marked wrong wrong:FLAG, wrongCode:CODE and wrongIn:PROJECT.

export const WAIT_BUCKETS_MS = [1000, 5000, 15_000, 30_000, 60_000, 120_000, 300_000, null];

interface CountedGates {
  state: string;
  source: string | null;
  bucket: number | null;
  count: number;
  waitedMs: number | null;
}

export function gateAmounts({ state, source, bucket, count, waitedMs }: CountedGates): Amount[] {
  const gates: Amount = [source === null ? `gate:${state}` : `gate:${state}:${source}`, count];
  if (source !== 'human' && source !== 'classifier') return [gates];
  return [gates, [`wait:${source}:${bucket}`, count], [`waited:${source}`, waitedMs ?? 0]];
}

export function waitBucketOf(waitedMs: number): number | null {
  return WAIT_BUCKETS_MS.find((bound) => bound !== null && waitedMs <= bound) ?? null;
}

export function verdictNames(outcome: string, project: string | null, isWrong: boolean): string[] {
  const flag = [
    project !== null && `flagged:${project}`,
    isWrong && 'wrong:FLAG',
    isWrong && project !== null && `wrongIn:${project}`,
  ].filter((name) => name !== false);
  return [`verdict:${outcome}`, ...(outcome === 'FLAG' ? flag : [])];
}

export function codeNames(code: string, isWrong: boolean): string[] {
  return isWrong ? [`code:${code}`, `wrongCode:${code}`] : [`code:${code}`];
}

const BUCKET = `CASE ${WAIT_BUCKETS_MS.flatMap((ms) => (ms === null ? [] : `WHEN waited_ms <= ${ms} THEN ${ms}`)).join(' ')} END`;

/** Counts the stored rows that fit a filter, by the same conditions as the lists. */
export async function countRows(sql: Sql, filter: OriginFilter): Promise<Amount[]> {
  return (await Promise.all([countGates(sql, filter), countVerdicts(sql, filter)])).flat();
}

async function countGates(sql: Sql, filter: GateFilter): Promise<Amount[]> {
  const selection = await selectGates(sql, filter);
  const [gates, reviews] = await Promise.all([
    selectFrom<CountedGates>(
      sql,
      selection,
      (rows) =>
        `SELECT state, source, ${BUCKET} AS bucket, COUNT(*) AS count, SUM(waited_ms) AS waited_ms ${rows} GROUP BY 1, 2, 3`,
    ),
    selectFrom<{ status: string; adapter: string; count: number }>(
      sql,
      selection,
      (rows) => `SELECT status, adapter, COUNT(*) AS count FROM reviews
        WHERE gate_id IN (SELECT id ${rows}) AND status <> 'running' GROUP BY 1, 2`,
    ),
  ]);
  return [
    ...gates.flatMap(gateAmounts),
    ...reviews.map(({ status, adapter, count }): Amount => [`review:${status}:${adapter}`, count]),
  ];
}

async function countVerdicts(sql: Sql, filter: OriginFilter): Promise<Amount[]> {
  const selection = selectVerdicts(filter);
  const [verdicts, codes] = await Promise.all([
    selectFrom<{ outcome: string; project: string | null; mark: string | null; count: number }>(
      sql,
      selection,
      (rows) => `SELECT outcome, project, mark, COUNT(*) AS count ${rows} GROUP BY 1, 2, 3`,
    ),
    selectFrom<{ code: string; mark: string | null; count: number }>(
      sql,
      selection,
      (rows) => `SELECT code, mark, COUNT(*) AS count FROM (SELECT id, mark ${rows}) AS chosen
        JOIN verdict_codes ON verdict_id = chosen.id GROUP BY 1, 2`,
    ),
  ]);
  return [
    ...verdicts.flatMap(({ outcome, project, mark, count }) =>
      verdictNames(outcome, project, mark !== null).map((name): Amount => [name, count]),
    ),
    ...codes.flatMap(({ code, mark, count }) => codeNames(code, mark !== null).map((name): Amount => [name, count])),
  ];
}
