import type { TestProject } from 'vitest/node';
import { hasPostgres, NO_POSTGRES, startPostgres } from './postgres.js';

/** One PostgreSQL for the whole suite. Each test makes a database of its own in it. */
export default async function setUp(project: TestProject) {
  if (!hasPostgres) return console.warn(NO_POSTGRES);
  const postgres = await startPostgres();
  project.provide('postgresPort', postgres.port);
  return () => postgres.stop();
}
