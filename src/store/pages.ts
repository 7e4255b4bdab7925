import type { Parameter, Sql } from './sql.js';

export interface PageRequest {
  cursor?: string;
  limit?: number;
}

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** A column that must equal a value, and that has an index with the row's id after it. */
export interface Match {
  column: string;
  value: string | undefined;
  /** Where the column is in another table, whose `key` holds the row's id. */
  side?: { table: string; key: string };
}

export type Clause = [text: string, ...parameters: (Parameter | undefined)[]];

/** It is left out when a value is undefined, or when it is itself false. */
export type Condition = Match | Clause | false;

/** The rows of a table that fit some conditions. */
export interface Selection {
  table: string;
  conditions: Condition[];
  /** The least id, and the first id past the end. */
  from?: string;
  before?: string;
  /** SQL for a row's size, where rows can be large. */
  size?: string;
}

/** A range of ids, read along one match's index. */
interface Stretch {
  lead: Match | undefined;
  from: string | undefined;
  before: string | undefined;
}

interface Entry {
  id: string;
  size: number;
}

const DEFAULT_LIMIT = 50;
const FIRST_STRETCH_ROWS = 200;
const FETCH_ROWS = 50;
/** A page ends early past this size, so that parsing and sending it holds up nobody. */
const PAGE_BYTES = 4 * 1024 * 1024;

/** A column that must equal one of some values, checked without its index. */
export function among(column: string, values: readonly string[]): Clause {
  return [values.length === 0 ? '1 = 0' : `${column} || '' IN (${values.map(() => '?').join(', ')})`, ...values];
}

/** The same, with the index where there is one value. */
export function oneOf(column: string, values: readonly string[] | undefined): Condition {
  return values !== undefined && (values.length === 1 ? { column, value: values[0] } : among(column, values));
}

/** One page, newest first. */
export async function selectPage<Row extends { id: string | number }>(
  sql: Sql,
  selection: Selection,
  { cursor, limit = DEFAULT_LIMIT }: PageRequest,
): Promise<Page<Row>> {
  const [before] = [cursor, selection.before].filter((id) => id !== undefined).sort();
  const entries: Entry[] = [];
  for await (const stretch of stretchesOf(sql, { ...selection, before })) {
    entries.push(...(await entriesOf(sql, selection, stretch, orderOf(stretch.lead), limit + 1 - entries.length)));
    if (entries.length > limit) break;
  }
  return pageOf(sql, selection.table, entries, limit);
}

/** One page in another order, where `after` picks the rows past the cursor. The first match's index is read. */
export async function selectPageInOrder<Row extends { id: string | number }>(
  sql: Sql,
  selection: Selection,
  { by, after }: { by: string; after: Clause },
  limit = DEFAULT_LIMIT,
): Promise<Page<Row>> {
  const { conditions, from, before } = selection;
  const stretch = { lead: matchesOf(conditions)[0], from, before };
  const entries = await entriesOf(sql, { ...selection, conditions: [...conditions, after] }, stretch, by, limit + 1);
  return pageOf(sql, selection.table, entries, limit);
}

/**
 * Runs a query over all the selected rows, which it is given as `FROM … WHERE …`. It may run once for each of several
 * parts of them, so counts must be added up.
 */
export async function selectFrom<Row>(sql: Sql, selection: Selection, query: (rows: string) => string): Promise<Row[]> {
  const parts: Row[][] = [];
  for await (const stretch of stretchesOf(sql, selection)) {
    const [rows, parameters] = rowsOf(selection, stretch);
    parts.push(await sql.all<Row>(query(rows), parameters));
  }
  return parts.flat();
}

export async function countSelected(sql: Sql, selection: Selection): Promise<number> {
  const counts = await selectFrom<{ n: number }>(sql, selection, (rows) => `SELECT COUNT(*) AS n ${rows}`);
  return counts.reduce((total, { n }) => total + n, 0);
}

export function mapPage<From, To>({ items, nextCursor }: Page<From>, map: (item: From) => To): Page<To> {
  return { items: items.map(map), nextCursor };
}

function matchesOf(conditions: Condition[]): Match[] {
  return conditions.filter((one): one is Match => one !== false && 'column' in one && one.value !== undefined);
}

/**
 * Which of two filters is the narrower differs from store to store, and from one end of a history to the other. So
 * each index is asked how far back its next rows reach, and the one that reaches furthest is read that far.
 */
async function* stretchesOf(sql: Sql, { table, conditions, from, before: end }: Selection): AsyncGenerator<Stretch> {
  const matches = matchesOf(conditions);
  if (matches.length < 2) return yield { lead: matches[0], from, before: end };
  for (let rows = FIRST_STRETCH_ROWS, before = end; ; rows *= 4) {
    const reaches = await Promise.all(matches.map((lead) => reachOf(sql, table, { lead, from, before }, rows)));
    const furthest = reaches.includes(undefined)
      ? undefined
      : reaches.toSorted((a = '', b = '') => (a < b ? -1 : 1))[0];
    yield { lead: matches[reaches.indexOf(furthest)], from: furthest ?? from, before };
    if (furthest === undefined) return;
    before = furthest;
  }
}

/** The id that lies this many rows back in the lead's index, or undefined when the index ends sooner. */
async function reachOf(sql: Sql, table: string, stretch: Stretch, rows: number): Promise<string | undefined> {
  const [where, parameters] = whereOf(indexClauses(stretch));
  const found = await sql.get<{ reach: string }>(
    `SELECT ${keyOf(stretch.lead)} AS reach FROM ${stretch.lead?.side?.table ?? table} ${where}
     ORDER BY ${orderOf(stretch.lead)} LIMIT 1 OFFSET ?`,
    [...parameters, rows - 1],
  );
  return found?.reach;
}

function keyOf(lead: Match | undefined): string {
  return lead?.side?.key ?? 'id';
}

function orderOf(lead: Match | undefined): string {
  return lead ? `${lead.column} DESC, ${keyOf(lead)} DESC` : 'id DESC';
}

/**
 * `IN (?, ?)` here and `|| ''` below both mean `=`, and leave the planner one index to use. With a plain `=`
 * PostgreSQL walks the primary key for a value that it thinks common, which reads the whole table if those rows are old.
 */
function indexClauses({ lead, from, before }: Stretch): Clause[] {
  return [
    [`${lead?.column} IN (?, ?)`, lead?.value, lead?.value],
    [`${keyOf(lead)} >= ?`, from],
    [`${keyOf(lead)} < ?`, before],
  ];
}

function checkOf({ column, value, side }: Match): Clause {
  if (!side) return [`${column} || '' = ?`, value];
  return [`(SELECT 1 FROM ${side.table} WHERE ${side.key} = id AND ${column} = ?) IS NOT NULL`, value];
}

function whereOf(clauses: Clause[]): [text: string, parameters: Parameter[]] {
  const active = clauses.filter((clause) => !clause.includes(undefined));
  const text = active.length > 0 ? `WHERE ${active.map(([clause]) => clause).join(' AND ')}` : '';
  return [text, active.flatMap(([, ...values]) => values as Parameter[])];
}

function rowsOf({ table, conditions }: Selection, stretch: Stretch): [text: string, parameters: Parameter[]] {
  const checks = conditions
    .filter((condition) => condition !== false)
    .filter((condition) => condition !== stretch.lead)
    .map((condition) => ('column' in condition ? checkOf(condition) : condition));
  const [where, parameters] = whereOf([...indexClauses(stretch), ...checks]);
  const side = stretch.lead?.side;
  return [`FROM ${side ? `${side.table} JOIN ${table} ON id = ${side.key}` : table} ${where}`, parameters];
}

function entriesOf(sql: Sql, selection: Selection, stretch: Stretch, order: string, limit: number): Promise<Entry[]> {
  const [rows, parameters] = rowsOf(selection, stretch);
  return sql.all(`SELECT id, ${selection.size ?? 0} AS size ${rows} ORDER BY ${order} LIMIT ?`, [...parameters, limit]);
}

async function pageOf<Row extends { id: string | number }>(
  sql: Sql,
  table: string,
  entries: Entry[],
  limit: number,
): Promise<Page<Row>> {
  const ids: string[] = [];
  let bytes = 0;
  for (const { id, size } of entries) {
    if (ids.length === limit || bytes > PAGE_BYTES) break;
    ids.push(id);
    bytes += size;
  }
  // Each fetch has the same number of parameters, so that it is one prepared statement.
  const fetch = `SELECT * FROM ${table} WHERE id IN (${Array(FETCH_ROWS).fill('?').join(', ')})`;
  const rows = new Map<string | number, Row>();
  for (let start = 0; start < ids.length; start += FETCH_ROWS) {
    const some = Array.from({ length: FETCH_ROWS }, (_, index) => ids[start + index] ?? null);
    for (const row of await sql.all<Row>(fetch, some)) rows.set(row.id, row);
  }
  const items = ids.flatMap((id) => rows.get(id) ?? []);
  return { items, nextCursor: entries.length > ids.length ? String(ids.at(-1)) : null };
}
