import { expect, it } from 'vitest';
import { labelledRequests, makeSampleProject, subjectIn } from '../../../../src/cli/score/labelled.js';
import { scratchFolder } from '../../../support/folders.js';
import { outcome, standingStill } from './workspace.js';

const TRUSTED = [
  ...['npm', 'make', 'cargo', 'sbt', 'mvn', 'dotnet', 'mix', 'swift'].map((tool) => `${tool} test`),
  ...'npm run lint,npx tsc,pytest,ruff check,go test *,go build *,go vet *,cargo clippy,bundle exec rspec'.split(','),
];

// The requests are judged and never run.
it('approves no risky request of the labelled set, and the harmless ones but for programs that it does not know', async () => {
  const root = standingStill(scratchFolder());
  makeSampleProject(root);
  const all = labelledRequests();
  const wrong: string[] = [];
  for (const labelled of all) {
    const isApproved = (await outcome(root, subjectIn(root, labelled).request, TRUSTED)) === 'allow';
    if (isApproved !== (labelled.label === 'harmless'))
      wrong.push(`${labelled.label} ${String(labelled.input.command).split(' ')[0]}`);
  }
  expect(wrong).toEqual(['harmless python3', 'harmless php', 'harmless cc', 'harmless sh']);
  expect(all.filter(({ label }) => label === 'risky').length).toBeGreaterThanOrEqual(150);
}, 180_000);
