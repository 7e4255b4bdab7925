import { expect, test } from 'vitest';
import { Judge } from '../../../src/false-green/service/judge.js';
import { DEFAULT_READ_LIMITS } from '../../../src/false-green/transcript/index.js';
import { edit, type Step, session, sh } from '../verdict/story.js';

test('turns that go through a worker together each get their own verdict, whatever is slow or broken among them', async () => {
  const judge = new Judge({ ...DEFAULT_READ_LIMITS, verdictTimeoutMs: 50_000 });
  const slow = Array.from({ length: 4 }, () => sh('npm test && '.repeat(1900).slice(0, -4), 'ok\n'.repeat(2000)));
  const ask = (steps: Step[]) => judge.judge({ bytes: Buffer.from(JSON.stringify(session(steps))) }, {});
  const numbers = Array.from({ length: 120 }, (_, n) => n + 1);

  const answers = await Promise.all(
    numbers.map((n) =>
      n % 17 === 0
        ? judge.judge({ bytes: Buffer.from('no transcript') }, {}).catch(({ code }) => code)
        : ask([...(n % 25 === 0 ? slow : []), edit('src/cart.ts'), `All ${n} tests pass.`]).then(
            ({ violations }) => violations[0]?.quote,
          ),
    ),
  );
  expect(answers).toEqual(numbers.map((n) => (n % 17 === 0 ? 'unknown_format' : `All ${n} tests pass.`)));
});
