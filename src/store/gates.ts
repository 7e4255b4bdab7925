import type { Basis } from '../contract/basis.js';
import type { GateRequest, GateState, HostAnswer, Resolution } from '../contract/gates.js';
import type { Origin } from '../contract/origins.js';
import { isShortId, type Listed, type OriginFilter, searchText, selectionOf } from './origins.js';
import { type Clause, oneOf, type Page, type Selection, selectFrom, selectPage, selectPageInOrder } from './pages.js';
import { sessionsWithShortId } from './sessions.js';
import { json, type Sql } from './sql.js';
import type { Transaction } from './store.js';
import { readGauge } from './tallies.js';

/** A file that a call writes, and how it looked when the gate opened: null if the workspace could not say. */
export interface StampedFile {
  path: string;
  stamp: string | null;
}

export interface GateRecord extends Origin {
  id: string;
  sessionId: string;
  /** Its session's owner. */
  tokenId: string;
  profile: string;
  readRoot: string | null;
  relay: boolean;
  toolExecutionId: string;
  /** Of the whole body that opened the gate, to tell a retry from a reused execution id. */
  bodyDigest: string;
  state: GateState;
  humanReason: string | null;
  held: boolean;
  pausedUntil: number | null;
  contextEpoch: number;
  createdAt: number;
  expiresAt: number;
  resolution: Resolution | null;
  ruleId: string | null;
  hostAnswer: HostAnswer | null;
  targets: StampedFile[];
  basis: Basis;
  request: GateRequest;
}

export type GateKey = Pick<GateRecord, 'id' | 'sessionId'>;

export const GATE_PREFIX = 'gate';

export const GATES: Listed = {
  table: 'gates',
  prefix: GATE_PREFIX,
  reporterColumn: 'reporter',
  sessionColumn: 'session_id',
  largeColumn: 'request_json',
};

export function searchTextOfGate({ toolName, summary, command, requirements }: GateRequest): string {
  return searchText([toolName, summary, command, ...requirements.map(({ match }) => match)]);
}

export function insertOpenGate(tx: Transaction, gate: GateRecord): void {
  tx.later(
    `INSERT INTO gates (id, session_id, token_id, tool_execution_id, body_digest, human_reason, context_epoch,
       created_at, expires_at, basis_json, request_json, profile, project, host, reporter, read_root, relay_json,
       targets_json, held_json, paused_until, search, state)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    [
      gate.id,
      gate.sessionId,
      gate.tokenId,
      gate.toolExecutionId,
      gate.bodyDigest,
      gate.humanReason,
      gate.contextEpoch,
      gate.createdAt,
      gate.expiresAt,
      json(gate.basis),
      json(gate.request),
      gate.profile,
      gate.project,
      gate.host,
      gate.reporter,
      gate.readRoot,
      json(gate.relay),
      json(gate.targets),
      json(gate.held),
      gate.pausedUntil,
      searchTextOfGate(gate.request),
      // Only rows that are all parameters can be joined into one insert.
      'open',
    ],
  );
  tx.gauge('open', 1);
  if (gate.humanReason !== null) tx.gauge('needs_human', 1);
}

export function findGate(sql: Sql, id: string): Promise<GateRecord | undefined> {
  return sql.get('SELECT * FROM gates WHERE id = ?', [id]);
}

/** Hands an open gate to a human. The first reason stays. */
export async function setHumanReason(tx: Transaction, id: string, reason: string): Promise<void> {
  const changed = await tx.run(
    'UPDATE gates SET human_reason = ? WHERE id = ? AND human_reason IS NULL AND resolution_json IS NULL',
    [reason, id],
  );
  tx.gauge('needs_human', changed);
}

export function setRuleId(tx: Transaction, id: string, ruleId: string): void {
  tx.later('UPDATE gates SET rule_id = ? WHERE id = ?', [ruleId, id]);
}

export function setHostAnswer(tx: Transaction, id: string, answer: HostAnswer): void {
  tx.later('UPDATE gates SET host_answer = ? WHERE id = ?', [answer, id]);
}

/** The open gates that have this one's profile and read root, or without a root, its session. */
export function openGatesBeside(sql: Sql, { profile, readRoot, sessionId }: GateRecord): Promise<GateKey[]> {
  if (readRoot === null) return openGatesOf(sql, sessionId);
  return sql.all("SELECT id, session_id FROM gates WHERE state = 'open' AND profile || '' = ? AND read_root = ?", [
    profile,
    readRoot,
  ]);
}

export function openGatesOf(sql: Sql, sessionId: string): Promise<GateKey[]> {
  return sql.all('SELECT id, session_id FROM gates WHERE session_id = ? AND resolution_json IS NULL', [sessionId]);
}

export function overdueGates(sql: Sql, now: number, limit: number): Promise<GateKey[]> {
  return sql.all(
    "SELECT id, session_id FROM gates WHERE state = 'open' AND expires_at <= ? ORDER BY expires_at LIMIT ?",
    [now, limit],
  );
}

export interface OpenGateCounts {
  open: number;
  needsHuman: number;
  oldestAt: number | null;
}

export async function countOpenGates(sql: Sql): Promise<OpenGateCounts> {
  const [open, needsHuman, oldest] = await Promise.all([
    readGauge(sql, 'open'),
    readGauge(sql, 'needs_human'),
    // Spelt as in pages.ts, and for its reason.
    sql.get<{ createdAt: number }>('SELECT created_at FROM gates WHERE state IN (?, ?) ORDER BY state, id LIMIT 1', [
      'open',
      'open',
    ]),
  ]);
  return { open, needsHuman, oldestAt: oldest?.createdAt ?? null };
}

/** The same for the gates that fit a filter, counted one by one. */
export async function countOpenGatesOf(sql: Sql, filter: GateFilter): Promise<OpenGateCounts> {
  const parts = await selectFrom<OpenGateCounts>(
    sql,
    await selectGates(sql, { ...filter, state: 'open' }),
    (rows) => `SELECT COUNT(*) AS open, COUNT(human_reason) AS needs_human, MIN(created_at) AS oldest_at ${rows}`,
  );
  return parts.reduce((newer, older) => ({
    open: newer.open + older.open,
    needsHuman: newer.needsHuman + older.needsHuman,
    oldestAt: older.oldestAt ?? newer.oldestAt,
  }));
}

export interface GateFilter extends OriginFilter {
  state?: GateState;
  needsHuman?: boolean;
  source?: Resolution['source'];
  /** Only the gates of this token's sessions. */
  owner?: string;
  order?: 'newest' | 'expiry';
}

export async function selectGates(sql: Sql, filter: GateFilter): Promise<Selection> {
  const { session, needsHuman } = filter;
  return selectionOf(GATES, filter, [
    session !== undefined &&
      oneOf('session_id', isShortId(session) ? await sessionsWithShortId(sql, session) : [session]),
    { column: 'state', value: filter.state },
    needsHuman === true && filter.state !== 'open' && { column: 'state', value: 'open' },
    needsHuman === true && ['human_reason IS NOT NULL'],
    needsHuman === false && ["(state <> 'open' OR human_reason IS NULL)"],
    { column: 'token_id', value: filter.owner },
    { column: 'source', value: filter.source },
  ]);
}

export async function listGates(sql: Sql, filter: GateFilter): Promise<Page<GateRecord>> {
  const selection = await selectGates(sql, filter);
  if (filter.order !== 'expiry') return selectPage(sql, selection, filter);
  const after: Clause = ['(expires_at, id) > (SELECT expires_at, id FROM gates WHERE id = ?)', filter.cursor];
  return selectPageInOrder(sql, selection, { by: 'expires_at, id', after }, filter.limit);
}
