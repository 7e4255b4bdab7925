// A profile's `deny` and `hold` as this machine last saw them, so that a call that matches nothing needs no service.
import { mkdirSync, readFileSync, renameSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ProfileRules } from '../../contract/registrations.js';
import { fileNameOf } from '../../workspace/snapshots/shelf.js';
import type { Connection } from './connections.js';

const FRESH_MS = 60_000;

function fileOf(data: string, { url, approvals }: Connection): string {
  return join(data, 'hooks', 'rules', `${fileNameOf(`${url}\n${approvals?.profile}`)}.json`);
}

export function knownRules(data: string, connection: Connection): ProfileRules | undefined {
  try {
    const rules = JSON.parse(readFileSync(fileOf(data, connection), 'utf8')) as ProfileRules;
    return areRules(rules) ? rules : undefined;
  } catch {
    return undefined;
  }
}

function areRules(rules: ProfileRules | undefined): boolean {
  return Array.isArray(rules?.deny) && Array.isArray(rules.hold);
}

/** True once a minute, for one caller. */
export function isDueForRefresh(data: string, connection: Connection): boolean {
  const file = fileOf(data, connection);
  if (Math.abs(Date.now() - statSync(file).mtimeMs) < FRESH_MS) return false;
  utimesSync(file, new Date(), new Date());
  return true;
}

export async function fetchRules(data: string, connection: Connection, timeoutMs?: number): Promise<ProfileRules> {
  const api = await (await import('./local-service.js')).connect(data, connection);
  const profile = encodeURIComponent(connection.approvals?.profile ?? '');
  const rules = await api<ProfileRules>('GET', `/v1/profiles/${profile}/rules`, { timeoutMs });
  if (!areRules(rules)) throw new Error("The service's reply holds no rules.");
  const file = fileOf(data, connection);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(`${file}.${process.pid}`, JSON.stringify(rules), { mode: 0o600 });
  renameSync(`${file}.${process.pid}`, file);
  return rules;
}
