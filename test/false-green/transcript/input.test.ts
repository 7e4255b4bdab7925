import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bufferSource, readLastTurn, readTurns } from '../../../src/false-green/transcript/index.js';
import { linesBackwards, linesForwards } from '../../../src/false-green/transcript/lines.js';
import { detectFalseGreen, TranscriptError } from '../../../src/index.js';
import { allTurns, callsOf, claude, errorOf, jsonl, lastTurn, outline, sourceOf, told } from './support.js';
import { WRITERS, write } from './writers.js';

const turn = (name) => jsonl([claude.user(name), claude.say(`Said ${name}`)]);
const line = (record) => jsonl([record]);

describe('errors', () => {
  it.each([
    ['\x89PNG\r\n\x1a\n\0\0', 'a PNG picture'],
    ['\xff\xd8\xff\xe0\0', 'a JPEG picture'],
    ['%PDF-1.7\n{"a":1}\n', 'a PDF document'],
    ['PK\x03\x04\x14\0\0\0', 'a zip archive'],
    [`${'chat.jsonl'.padEnd(257, '\0')}ustar`, 'a tar archive'],
    ['\xff\xfe{\0"\0', 'text in UTF-16'],
    ['\x7fELF\x02\0', 'a binary file'],
    ['User: Fix it.\nAssistant: Done.', 'a conversation as plain text'],
    ['# Chat\n\n**Human:** Fix it.', 'a conversation as plain text'],
    ['<!DOCTYPE html><p>', 'an HTML page'],
    ['[INFO] started', 'plain text'],
    ['{"name": "shop"}', 'JSON in no known format'],
  ])('names %j as %s, and no path', (bytes, kind) => {
    const { code, message } = errorOf(() => detectFalseGreen(Buffer.from(bytes, 'latin1')));
    expect([code, message]).toEqual(['unknown_format', expect.stringContaining(`The input is ${kind}`)]);
    expect(message).not.toContain('/');
  });

  it.each([
    ['', 'empty_transcript', undefined],
    ['\uFEFF \r\n\n', 'empty_transcript', undefined],
    ['[]', 'empty_transcript', undefined],
    ['{"events": []}', 'empty_transcript', undefined],
    ['All tests pass.', 'unknown_format', 1],
    ['{"name": "shop"}', 'unknown_format', 1],
    ['{"events": [{"name": "click"}]}', 'unknown_format', 1],
    ['[1, 2]', 'unknown_format', 1],
    ['null', 'unknown_format', 1],
    [`${turn('a')}\n{"type":\n${line(claude.say('Done.'))}`, 'broken_record', 4],
    [`${turn('a')}{"type":\n`, 'broken_record', 3],
    [`${turn('a')}42\n`, 'broken_record', 3],
    [`${turn('a')}${line({ type: 'assistant', message: null })}`, 'broken_record', 3],
    ['{\n "events": [\n  {"role": "user", "text": "a"}\n  {"role": "user"}\n ]\n}', 'broken_record', 4],
    [
      '{\n "events": [\n  {"role": "user", "text": "a"},\n  {"role": user, "text": "and more"}\n ]\n}',
      'broken_record',
      4,
    ],
    ['{"events": [{"role": "user", "text": "a"', 'broken_record', 1],
    [
      jsonl([
        { role: 'user', text: 'a' },
        { role: 'agent', text: 'Done.' },
      ]),
      'broken_record',
      2,
    ],
    [
      jsonl([
        { role: 'assistant', tools: [{ input: {} }] },
        { role: 'tool', text: '' },
      ]),
      'broken_record',
      1,
    ],
    [
      jsonl([
        { role: 'user', text: 'a' },
        { role: 'tool', exitCode: '1' },
      ]),
      'broken_record',
      2,
    ],
  ])('%j is %s', (text, code, at) => {
    for (const read of [lastTurn, allTurns]) {
      const error = errorOf(() => read(text));
      expect(error).toBeInstanceOf(TranscriptError);
      expect(error).toMatchObject({ code, line: at });
      if (at && code !== 'unknown_format') expect(error.message).toContain(`line ${at}`);
    }
  });

  it('quotes nothing of the transcript', () => {
    expect(errorOf(() => lastTurn(`${turn('a')}{"key": hunter2}\n`)).message).not.toContain('hunter2');
  });

  it('does not mind a broken record before the turn', () => {
    for (const history of ['cut off", "a": 1}\n', `${turn('a')}{broken\n`]) {
      const last = lastTurn(history + turn('b'));
      expect([last.prompt, last.previous()]).toEqual(['b', undefined]);
    }
  });

  it('gives the turns on both sides of a broken one, and then the error', () => {
    const seen = [];
    const error = errorOf(() => {
      for (const each of readTurns(sourceOf(`${turn('a')}${turn('b')}{broken\n${turn('c')}`)))
        seen.push([each.prompt, each.line, each.previous()]);
    });
    expect(seen).toEqual([
      ['a', 1, undefined],
      ['c', 6, undefined],
    ]);
    expect(error.line).toBe(5);
  });
});

describe('limits', () => {
  const roomy = { turnBytes: 1e9, recordBytes: 1e9 };
  const big = claude.say('é'.repeat(200_000));
  const size = (record) => Buffer.byteLength(JSON.stringify(record));
  const document = { events: [{ role: 'assistant', text: 'é'.repeat(500) }] };
  const pretty = JSON.stringify(document, null, 1);

  it.each([
    ['a record', [claude.user('a'), big], 'recordBytes', size(big), 'record_too_large'],
    ['a first record', [big, claude.say('a')], 'recordBytes', size(big), 'record_too_large'],
    [
      'a turn',
      turn('old') + jsonl([claude.user('a'), big]),
      'turnBytes',
      size(big) + size(claude.user('a')),
      'turn_too_large',
    ],
    ['one value on one line', document, 'turnBytes', size(document), 'turn_too_large'],
    ['one value on many lines', pretty, 'turnBytes', Buffer.byteLength(pretty), 'turn_too_large'],
  ])('takes %s at the limit, and not one byte more', (_, input, name, limit, code) => {
    for (const read of [lastTurn, allTurns]) {
      expect(() => read(input, { ...roomy, [name]: limit })).not.toThrow();
      expect(errorOf(() => read(input, { ...roomy, [name]: limit - 1 })).code).toBe(code);
    }
  });

  it("holds one value to the turn's limit, not the record's", () => {
    expect(lastTurn(document, { ...roomy, recordBytes: 100 }).events).toHaveLength(1);
  });

  it('does not mind a record past the limit in the history', () => {
    for (const history of [jsonl([claude.user('a'), big]), line(big)])
      expect(lastTurn(history + turn('b'), { turnBytes: 2000, recordBytes: 1000 }).prompt).toBe('b');
  });

  /** A file of any size that is never in memory: `filler` over and over, and then `tail`. */
  function vastSource(filler, times, tail) {
    const [unit, end] = [Buffer.from(filler), Buffer.from(tail)];
    const history = unit.length * times;
    const source = {
      size: history + end.length,
      bytesRead: 0,
      read(position, length) {
        source.bytesRead += length;
        return Buffer.alloc(length).map((_, index) =>
          position + index < history ? unit[(position + index) % unit.length] : end[position + index - history],
        );
      },
    };
    return source;
  }

  it('reads only the two ends of a vast file', () => {
    const source = vastSource(turn('old'), 50_000_000, turn('new'));
    expect(readLastTurn(source).previous().prompt).toBe('old');
    expect(source.bytesRead).toBeLessThan(1_000_000);
  });

  it.each(['x', '[\n'])('refuses a vast run of %j without reading it', (filler) => {
    const source = vastSource(filler, 1e10, '');
    expect(errorOf(() => readLastTurn(source, { turnBytes: 200_000, recordBytes: 100_000 })).code).toMatch(/too_large/);
    expect(source.bytesRead).toBeLessThan(2_000_000);
  });

  it('survives deep nesting, and refuses the deepest', () => {
    const nested = (depth) =>
      turn('a') +
      line(claude.use('t', 'Bash', { command: 'ls', deep: 0 })).replace(
        '"deep":0',
        `"deep":${'['.repeat(depth)}${']'.repeat(depth)}`,
      );
    expect(callsOf(nested(50_000))).toMatchObject([{ input: {}, action: { command: 'ls' } }]);
    expect(() => JSON.stringify(lastTurn(nested(50_000)))).not.toThrow();
    expect(errorOf(() => lastTurn(nested(200_000))).message).toContain('nested');
    expect(errorOf(() => lastTurn('['.repeat(2_000_000))).code).toBe('broken_record');
  });
});

it('links each turn to the one before, in either direction', () => {
  const text = turn('a') + line(claude.user('unanswered')) + turn('b') + turn('c');
  for (const last of [lastTurn(text), allTurns(text).at(-1)]) {
    expect([last.previous().prompt, last.previous().previous().prompt]).toEqual(['b', 'a']);
    expect(last.previous().previous().previous()).toBeUndefined();
  }
});

it('finds the format after a long run of bookkeeping', () => {
  expect(told(line({ type: 'summary' }).repeat(1000) + turn('a'))).toEqual(['say Said a']);
});

describe('fuzz', () => {
  const steps = [{ human: 'Go.' }, { edit: 'a.ts' }, { run: 'npm test', out: 'ok', code: 1 }, { say: 'Tests pass.' }];
  const samples = Object.values(WRITERS).map((writer) => write(writer, steps));
  const options = { seed: 7, numRuns: 1500 };

  function judges(transcript) {
    try {
      expect(['PASS', 'FLAG']).toContain(detectFalseGreen(transcript).verdict);
    } catch (error) {
      if (!(error instanceof TranscriptError)) throw error;
    }
  }

  it('gives a verdict or a TranscriptError when any field has any value', () => {
    const mutation = fc.tuple(fc.constantFrom(...samples), fc.nat(70), fc.jsonValue({ maxDepth: 2 }));
    fc.assert(
      fc.property(mutation, ([sample, target, junk]) => {
        let seen = 0;
        judges(JSON.stringify(sample, (_, value) => (seen++ === target ? junk : value)));
      }),
      options,
    );
  });

  it('gives a verdict or a TranscriptError when bytes are cut or replaced', () => {
    const damage = fc.tuple(fc.constantFrom(...samples), fc.nat(900), fc.nat(60), fc.uint8Array({ maxLength: 4 }));
    fc.assert(
      fc.property(damage, ([sample, at, cut, junk]) => {
        const bytes = Buffer.from(Array.isArray(sample) ? jsonl(sample) : JSON.stringify(sample, null, 1));
        judges(Buffer.concat([bytes.subarray(0, at), junk, bytes.subarray(at + cut)]));
      }),
      options,
    );
  });

  it('finds the same lines from either end, wherever the chunks fall', () => {
    const lengths = fc.array(fc.oneof(fc.nat(3), fc.integer({ min: 131_069, max: 131_074 })), { maxLength: 6 });
    fc.assert(
      fc.property(lengths, (each) => {
        const source = bufferSource(Buffer.from(each.map((length) => 'x'.repeat(length)).join('\n')));
        const expected = each.filter(Boolean).map((length) => (length > 131_072 ? undefined : length));
        expect([...linesForwards(source, 131_072)].map(({ bytes }) => bytes?.length)).toEqual(expected);
        expect([...linesBackwards(source, 131_072)].map(({ bytes }) => bytes?.length).reverse()).toEqual(expected);
      }),
      { ...options, numRuns: 200 },
    );
  });

  it('finds the same last turn from either end', () => {
    fc.assert(
      fc.property(
        fc.constantFrom(...Object.values(WRITERS)),
        fc.array(fc.constantFrom(...steps), { maxLength: 12 }),
        (writer, story) => {
          const transcript = write(writer, [steps[0], ...story, steps[2]]);
          expect(outline(allTurns(transcript).at(-1))).toEqual(told(transcript));
        },
      ),
      { ...options, numRuns: 300 },
    );
  });
});
