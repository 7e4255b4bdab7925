import type { Parameter } from '../sql.js';
import type { Statement } from './driver.js';

const PLAIN_INSERT = /^INSERT (INTO \w+ \([^)]*\)\s+VALUES) (\([?, ]+\))$/;
// Each size is a prepared statement of its own, so there are few.
const SIZES = [32, 16, 8, 4, 2];

const joinedTexts = new Map<string, string[]>();

/** A statement's text for each of the sizes, or none unless it inserts one row of parameters. */
function textsOf(text: string): string[] {
  let texts = joinedTexts.get(text);
  if (!texts) {
    const [, head, row] = PLAIN_INSERT.exec(text) ?? [];
    // `OR FAIL` spares SQLite the journal that would undo half a statement. A failure rolls the whole commit back.
    texts = head ? SIZES.map((size) => `INSERT OR FAIL ${head} ${Array(size).fill(row).join(', ')}`) : [];
    joinedTexts.set(text, texts);
  }
  return texts;
}

/** Joins runs of one insert, such as a group's events, which then open their table and its indexes once. */
export function withRowsJoined(statements: Statement[]): Statement[] {
  const joined: Statement[] = [];
  for (let at = 0; at < statements.length; ) {
    const first = statements[at] as Statement;
    const texts = statements[at + 1]?.[0] === first[0] ? textsOf(first[0]) : [];
    if (texts.length === 0) {
      joined.push(first);
      at += 1;
      continue;
    }
    let run = 2;
    while (run < (SIZES[0] as number) && statements[at + run]?.[0] === first[0]) run++;
    const fitting = SIZES.findIndex((size) => size <= run);
    const rows = statements.slice(at, (at += SIZES[fitting] as number));
    joined.push([texts[fitting] as string, ([] as Parameter[]).concat(...rows.map(([, parameters]) => parameters))]);
  }
  return joined;
}
