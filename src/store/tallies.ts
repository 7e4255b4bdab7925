import type { Statement } from './engine/driver.js';
import { count, type Sql } from './sql.js';

export interface Tally {
  day: string;
  name: string;
  amount: number;
}

export function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

export type Amount = [name: string, amount: number];
export type Gauge = 'open' | 'needs_human';

function totals(amounts: Amount[]): Amount[] {
  const sums = new Map<string, number>();
  for (const [name, amount] of amounts) sums.set(name, (sums.get(name) ?? 0) + amount);
  return [...sums];
}

export function tallyUpdates(tallies: Tally[], lane: string): Statement[] {
  const add = `INSERT INTO tallies (day, name, amount, lane) VALUES (?, ?, ?, ${lane})
    ON CONFLICT (day, name, lane) DO UPDATE SET amount = tallies.amount + excluded.amount`;
  const days = [...new Set(tallies.map(({ day }) => day))];
  return days.flatMap((day) =>
    totals(tallies.filter((tally) => tally.day === day).map(({ name, amount }) => [name, amount])).map(
      (total): Statement => [add, [day, ...total]],
    ),
  );
}

export function gaugeUpdates(changes: Amount[], lane: string): Statement[] {
  const add = `INSERT INTO gauges (name, amount, lane) VALUES (?, ?, ${lane})
    ON CONFLICT (name, lane) DO UPDATE SET amount = gauges.amount + excluded.amount`;
  return totals(changes).map((total) => [add, total]);
}

export function readGauge(sql: Sql, name: Gauge): Promise<number> {
  return count(sql, 'SELECT SUM(amount) AS n FROM gauges WHERE name = ?', [name]);
}

export function talliesSince(sql: Sql, day: string): Promise<Tally[]> {
  return sql.all(
    'SELECT day, name, SUM(amount) AS amount FROM tallies WHERE day >= ? GROUP BY day, name ORDER BY day, name',
    [day],
  );
}
