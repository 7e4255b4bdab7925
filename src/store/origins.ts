import { timestamp } from '../contract/common.js';
import type { Facets } from '../contract/origins.js';
import { firstIdAt } from './ids.js';
import { labelMatch } from './labels.js';
import { among, type Condition, oneOf, type PageRequest, type Selection, selectFrom } from './pages.js';
import type { Sql } from './sql.js';

// What the lists of gates and of verdicts have in common.

export interface OriginFilter extends PageRequest {
  project?: string;
  host?: string;
  reporter?: string;
  /** Only rows of these profiles. */
  profiles?: readonly string[];
  label?: string;
  since?: number;
  until?: number;
  /** A session's id, or its short form. */
  session?: string;
  q?: string;
}

export interface Listed {
  table: string;
  /** Of its ids, and of its table of labels. */
  prefix: string;
  reporterColumn: string;
  sessionColumn: string;
  largeColumn: string;
}

const SHORT_ID_LENGTH = 8;
const MAX_FACET_VALUES = 500;
const LATEST_ROWS = 1000;

export function isShortId(text: string | undefined): boolean {
  return text?.length === SHORT_ID_LENGTH;
}

/** Spelt as in the indexes that hold it. */
export function shortIdIn(column: string): string {
  return `substr(${column}, length(${column}) - ${SHORT_ID_LENGTH - 1})`;
}

/** What a row's `search` column holds. The databases fold only ASCII, so case is folded here. */
export function searchText(texts: (string | undefined)[]): string {
  return [...new Set(texts)].join('\n').toLowerCase();
}

export function selectionOf(listed: Listed, filter: OriginFilter, own: Condition[]): Selection {
  const { table, prefix, reporterColumn, largeColumn } = listed;
  const { since, until, q } = filter;
  return {
    table,
    conditions: [
      ...own,
      labelMatch(prefix, filter.label),
      { column: 'project', value: filter.project },
      { column: 'host', value: filter.host },
      { column: reporterColumn, value: filter.reporter },
      oneOf('profile', filter.profiles),
      q !== undefined && ["search LIKE ? ESCAPE '!'", `%${searchText([q]).replace(/[!%_]/g, '!$&')}%`],
    ],
    from: since === undefined ? undefined : firstIdAt(prefix, since),
    before: until === undefined ? undefined : firstIdAt(prefix, until),
    size: `octet_length(${largeColumn})`,
  };
}

export async function facetsOf(sql: Sql, listed: Listed, profiles: readonly string[] | undefined): Promise<Facets> {
  const { table, reporterColumn, sessionColumn } = listed;
  const scope: Condition = profiles !== undefined && among('profile', profiles);

  /** Steps from each value to the next in the column's index, so that the rows between them are not read. */
  async function valuesOf(column: string): Promise<string[]> {
    const values: string[] = [];
    while (values.length < MAX_FACET_VALUES) {
      const selection: Selection = { table, conditions: [[`${column} > ?`, values.at(-1) ?? ''], scope] };
      const first = (rows: string): string => `SELECT ${column} AS value ${rows} ORDER BY ${column} LIMIT 1`;
      const [next] = await selectFrom<{ value: string }>(sql, selection, first);
      if (!next) break;
      values.push(next.value);
    }
    return values;
  }

  const [projects, hosts, reporters, latest] = await Promise.all([
    valuesOf('project'),
    valuesOf('host'),
    valuesOf(reporterColumn),
    selectFrom<{ session: string | null; project: string | null; host: string | null; createdAt: number }>(
      sql,
      { table, conditions: [scope] },
      (rows) =>
        `SELECT ${sessionColumn} AS session, project, host, created_at ${rows} ORDER BY id DESC LIMIT ${LATEST_ROWS}`,
    ),
  ]);
  const sessions = new Map<string, Facets['sessions'][number]>();
  for (const { session: id, project, host, createdAt } of latest) {
    if (id !== null && !sessions.has(id)) sessions.set(id, { id, project, host, lastAt: timestamp(createdAt) });
  }
  return { projects, hosts, reporters, sessions: [...sessions.values()].slice(0, MAX_FACET_VALUES) };
}
