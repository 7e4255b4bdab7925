export type Parameter = string | number | null;

/** Reads, in SQL that both databases accept, with `?` for each parameter. Only a `Transaction` can write. */
export interface Sql {
  all<Row>(text: string, parameters?: Parameter[]): Promise<Row[]>;
  get<Row>(text: string, parameters?: Parameter[]): Promise<Row | undefined>;
}

/** The database cannot be reached or written. Whatever was asked may be tried again. */
export class StoreUnavailableError extends Error {
  override readonly name = 'StoreUnavailableError';

  constructor(cause: Error) {
    super(`The database is unavailable: ${cause.message || (cause as NodeJS.ErrnoException).code}`, { cause });
  }
}

export function json(value: unknown): string | null {
  return value === null ? null : JSON.stringify(value);
}

export async function count(sql: Sql, text: string, parameters?: Parameter[]): Promise<number> {
  return (await sql.get<{ n: number }>(text, parameters))?.n ?? 0;
}
