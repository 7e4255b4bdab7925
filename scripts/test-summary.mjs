// Closes a CI run with one plain line. CI has a browser and PostgreSQL, so there a skipped test is a failed one.
import { readFileSync } from 'node:fs';

const [status, ...files] = process.argv.slice(2);
const tests = files
  .flatMap((file) => JSON.parse(readFileSync(file, 'utf8')).testResults)
  .flatMap(({ assertionResults }) => assertionResults);
const unpassed = tests.filter((test) => test.status !== 'passed');
for (const test of unpassed) console.log(`${test.status}: ${test.fullName}`);

// A file that does not load fails the run without failing any test.
const failed = Math.max(unpassed.length, status === '0' && tests.length > 0 ? 0 : 1);
console.log(`${tests.length - unpassed.length} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;
