import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MB, quantile, times } from '../support/served.mjs';
import { gateBody, repeated, turn, writeSession } from '../support/workloads.mjs';
import { runTool, startOpa, startService, wrk } from './tools.mjs';

const ROUNDS = 3;
const median = (values) => quantile(values, 0.5);

/** The medians of two measures, taken in turns after one round that warms both up. */
async function inTurns(first, second) {
  const rounds = await times(ROUNDS + 1, async () => [await first(), await second()], 1);
  return [0, 1].map((side) => median(rounds.slice(1).map((round) => round[side])));
}

async function againstOpa(scratch, { seconds }, loads) {
  const opa = await startOpa(scratch);
  const rateOf = async (load) => (await wrk(scratch, { ...load, seconds })).rate;
  const figures = [];
  for (const { what, atLeast, load } of loads) {
    const [ours, theirs] = await inTurns(
      async () => rateOf(await load()),
      () => rateOf(opa),
    );
    figures.push({
      what: `${what}, against OPA`,
      value: ours / theirs,
      atLeast,
      from: `${ours.toFixed(0)} and ${theirs.toFixed(0)} requests/s`,
    });
  }
  return figures;
}

async function gateRead(service) {
  const { token } = service;
  const gate = await service.must('POST', `/v1/sessions/${await service.session()}/gates`, gateBody(), { token });
  return { url: `${service.url}/v1/gates/${gate.id}`, token };
}

export async function verdict(scratch, options) {
  const service = await startService(scratch, options);
  const load = { url: `${service.url}/false-green`, body: turn() };
  const { verdict, claim } = await service.must('POST', '/false-green', load.body);
  assert.deepEqual({ verdict, claim }, { verdict: 'PASS', claim: true });
  return againstOpa(scratch, options, [
    { what: `a turn of ${Buffer.byteLength(load.body)} bytes`, atLeast: 0.5, load: () => load },
    { what: 'the same with a token, so stored', load: () => ({ ...load, token: service.token }) },
  ]);
}

export async function read(scratch, options) {
  const load = await gateRead(await startService(scratch, options));
  return againstOpa(scratch, options, [
    { what: 'read a gate', atLeast: options.postgres ? 0.5 : 1.8, load: () => load },
  ]);
}

export async function open(scratch, options) {
  const service = await startService(scratch, options);
  // A session holds at most 1,000 open gates, so each round is spread over new ones.
  async function load() {
    const ids = await times(200, service.session);
    const lua = `
      local sessions, n = { "${ids.join('", "')}" }, 0
      local before, after = wrk.body:match("^(.*)@(.*)$")
      function request()
        n = n + 1
        return wrk.format(nil, "/v1/sessions/" .. sessions[n % #sessions + 1] .. "/gates", nil, before .. n .. after)
      end`;
    return { url: service.url, token: service.token, body: JSON.stringify(gateBody('@')), lua };
  }
  return againstOpa(scratch, options, [{ what: 'open a gate', atLeast: options.postgres ? 0.2 : 0.6, load }]);
}

export async function sessions(scratch, options) {
  const files = options.sessions
    ? readdirSync(options.sessions)
        .filter((name) => name.endsWith('.jsonl'))
        .map((name) => readFileSync(join(options.sessions, name)))
    : Array.from({ length: 60 }, (_, n) => Buffer.from(repeated(1 + (n % 12), (at) => turn((n * 7 + at) % 20))));
  assert.ok(files.length > 0, `${options.sessions} holds no .jsonl file.`);
  const megabytes = files.reduce((sum, file) => sum + file.length, 0) / MB;
  const service = await startService(scratch, options);
  const passes = Math.ceil(200 / megabytes);
  const speedOf = (work, width) => async () => {
    const started = performance.now();
    await times(files.length * passes, (n) => work(files[n % files.length]), width);
    return (megabytes * passes * 1000) / (performance.now() - started);
  };
  const parse = (file) => {
    for (const line of file.toString().split('\n')) if (line.startsWith('{')) JSON.parse(line);
  };
  const [ours, theirs] = await inTurns(
    speedOf((file) => service.must('POST', '/false-green', file, { token: null }), 4),
    speedOf(parse, 1),
  );
  const what = `${files.length} ${options.sessions ? 'given' : 'generated'} sessions, ${megabytes.toFixed(0)} MB, against JSON.parse`;
  return [{ what, value: ours / theirs, atLeast: 1, from: `${ours.toFixed(0)} and ${theirs.toFixed(0)} MB/s` }];
}

export async function isolation(scratch, options) {
  const service = await startService(scratch, options);
  const load = { ...(await gateRead(service)), seconds: options.seconds };
  const file = writeSession(join(scratch.folder, 'large.jsonl'), 80 * MB, turn(2200));
  const upload = [
    '--fail',
    '--silent',
    '--show-error',
    '--noproxy',
    '*',
    '-X',
    'POST',
    '-T',
    file,
    `${service.url}/false-green`,
  ];
  const figures = [];
  for (const connections of [32, 1]) {
    const p99 = async () => (await wrk(scratch, { ...load, connections })).p99;
    let judged = 0;
    async function whileJudging() {
      let measuring = true;
      async function post() {
        for (; measuring; judged++) await runTool('curl', upload, scratch);
      }
      return (await Promise.all([p99().finally(() => (measuring = false)), post()]))[0];
    }
    const [busy, idle] = await inTurns(whileJudging, p99);
    const from = `${busy.toFixed(2)} and ${idle.toFixed(2)} ms; ${judged} transcripts judged`;
    figures.push({
      what: `p99 of a read on ${connections} connection(s), judging against idle`,
      value: busy / idle,
      atMost: 5,
      from,
    });
  }
  return [
    ...figures,
    { what: "the service's peak memory", value: service.peakMemoryMb(), unit: ' MB', from: 'each last turn has 20 MB' },
  ];
}
