import { hash } from 'node:crypto';
import Database from 'better-sqlite3';
import { type Script, transactPatiently } from './engine/driver.js';
import { postgresDriver } from './engine/postgres.js';
import { migrateWithin } from './migrate.js';
import type { Parameter } from './sql.js';
import { openStore } from './store.js';

export interface CopiedTable {
  name: string;
  rows: number;
}

/** Hears how far the copy has come, in words. */
type Report = (progress: string) => void;

interface Table {
  name: string;
  columns: string[];
}

// A batch ends at whichever comes first. A row can hold a megabyte, so the check fetches few at a time.
const BATCH_ROWS = 2000;
const BATCH_CHARACTERS = 4 * 1024 * 1024;
const FETCH_ROWS = 200;

/**
 * Copies a SQLite store into an empty PostgreSQL database, and reads it all back to compare. It is one transaction
 * there, so a copy that fails or differs leaves nothing behind.
 */
export async function copyStore(file: string, url: string, report: Report = () => {}): Promise<CopiedTable[]> {
  // Both sides must have this release's schema, so the source gets what the next start would have given it.
  await (await openStore({ file })).close();
  const source = new Database(file);
  const target = postgresDriver(url);
  try {
    // Keeps other writers out, so that nothing is acknowledged here and missing there.
    source.exec('BEGIN IMMEDIATE');
    await target.start(() => {});
    return await transactPatiently(target, (sql) => copyWithin(source, sql, report));
  } finally {
    source.close();
    await target.close();
  }
}

async function copyWithin(source: Database.Database, sql: Script, report: Report): Promise<CopiedTable[]> {
  await migrateWithin(sql, 'postgres');
  const tables = tablesOf(source);
  for (const { name } of tables) {
    if (!(await sql.get(`SELECT 1 FROM "${name}" LIMIT 1`))) continue;
    throw new Error(`The PostgreSQL database has ${name} already. Give an empty one, that no replica has started on.`);
  }
  const copied: CopiedTable[] = [];
  for (const table of tables) {
    const total = source.prepare(`SELECT COUNT(*) FROM "${table.name}"`).pluck().get() as number;
    const step = (doing: string) => (rows: number) =>
      report(`${doing} ${table.name} (table ${copied.length + 1} of ${tables.length}): ${rows} of ${total} rows`);
    const sent = await send(source, sql, table, step('Copying'));
    const found = await readBack(sql, table, step('Checking'));
    if (sent.rows !== found.rows || sent.sum !== found.sum) {
      throw new Error(
        `The copy of ${table.name} differs from its source (${sent.rows} rows sent, ${found.rows} found).`,
      );
    }
    copied.push({ name: table.name, rows: sent.rows });
    // Later tables check their foreign keys against this one.
    await sql.script(`ANALYZE "${table.name}"`);
  }
  // Retention may have removed the newest rows, and readers of the log still hold their ids.
  const sequences = source.prepare<[], { name: string; seq: number }>('SELECT name, seq FROM sqlite_sequence').all();
  for (const { name, seq } of sequences) {
    const key = source.prepare('SELECT name FROM pragma_table_info(?) WHERE pk').pluck().get(name) as string;
    await sql.get('SELECT setval(pg_get_serial_sequence(?, ?), ?, false)', [name, key, seq + 1]);
  }
  return copied;
}

/** Every table of data, each after those that it refers to. */
function tablesOf(source: Database.Database): Table[] {
  const names = (text: string, ...parameters: string[]): string[] =>
    source
      .prepare<string[], string>(text)
      .pluck()
      .all(...parameters);
  const ordered = new Set<string>();
  function visit(name: string): void {
    for (const parent of names('SELECT "table" FROM pragma_foreign_key_list(?)', name)) {
      if (parent !== name) visit(parent);
    }
    ordered.add(name);
  }
  names(
    "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name <> 'schema_migrations'",
  ).forEach(visit);
  return [...ordered].map((name) => ({ name, columns: names('SELECT name FROM pragma_table_info(?)', name) }));
}

/** Of a table's rows, in any order. */
class Checksum {
  rows = 0;
  sum = 0n;

  add(values: Parameter[]): void {
    this.rows += 1;
    this.sum += BigInt(`0x${hash('sha256', JSON.stringify(values), 'hex')}`);
  }
}

async function send(
  source: Database.Database,
  sql: Script,
  { name, columns }: Table,
  onRows: (rows: number) => void,
): Promise<Checksum> {
  const checksum = new Checksum();
  let batch: string[] = [];
  let characters = 0;
  async function flush(): Promise<void> {
    const insert = `INSERT INTO "${name}" SELECT * FROM json_populate_recordset(NULL::"${name}", ?)`;
    await sql.run(insert, [`[${batch.join(',')}]`]);
    onRows(checksum.rows);
    batch = [];
    characters = 0;
  }
  for (const row of source.prepare<[], Record<string, Parameter>>(`SELECT * FROM "${name}"`).iterate()) {
    checksum.add(columns.map((column) => row[column] ?? null));
    const text = JSON.stringify(row);
    characters += text.length;
    if (batch.push(text) === BATCH_ROWS || characters >= BATCH_CHARACTERS) await flush();
  }
  await flush();
  return checksum;
}

async function readBack(sql: Script, { name, columns }: Table, onRows: (rows: number) => void): Promise<Checksum> {
  const checksum = new Checksum();
  // Under other names, so that JSON columns come back as the text that is stored.
  const fields = columns.map((column, index) => `"${column}" AS c${index}`).join(', ');
  await sql.script(`DECLARE "all_${name}" CURSOR FOR SELECT ${fields} FROM "${name}"`);
  let rows: Record<string, Parameter>[];
  do {
    rows = await sql.all(`FETCH ${FETCH_ROWS} FROM "all_${name}"`);
    for (const row of rows) checksum.add(Object.values(row));
    onRows(checksum.rows);
  } while (rows.length > 0);
  return checksum;
}
