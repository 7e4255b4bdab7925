// test/promises opens a store that 0.1.0 wrote. This holds what its rows can do afterwards, on both databases.
import { expect, test } from 'vitest';
import { digestOf, subjectDigest } from '../../src/permission/gates/subject.js';
import { UNEARNED } from '../http/transcripts.js';
import { idsOf, startWorld } from '../permission/gates/world.js';
import { onBothDatabases } from '../support/databases.js';
import { gateBody } from '../support/service.js';

const ADDED_COLUMNS = {
  sessions: 'host reporter',
  gates: 'profile host reporter read_root rule_id source waited_ms search',
  verdicts: 'profile host search',
  rules: 'call_digest profile session_id',
};

function described(command: string, description: string) {
  const body = gateBody(command);
  return { ...body, request: { ...body.request, input: { command, description } } };
}

onBothDatabases('rows as 0.1.0 wrote them', (database) => {
  test('are found by the new filters, and its rules and tokens keep their powers', async () => {
    const { service, admin, agent, session, open, answer } = await startWorld(database);
    const own = await session({ readRoot: service.root, labels: { host: 'codex' } });
    const bodies = [described('make kept', 'Build'), described('make pruned', 'Build')];
    const [kept, pruned] = [await open(own, bodies[0]), await open(own, bodies[1])];
    for (const gate of [kept, pruned]) await answer(gate, 'approve_always');
    const verdict = (await agent.post(`/false-green?session=${own.id}`, UNEARNED)).body;
    const operator = await service.issue('operator');

    await service.service.store.write(async (tx) => {
      for (const [table, columns] of Object.entries(ADDED_COLUMNS)) {
        await tx.run(`UPDATE ${table} SET ${columns.replace(/\w+/g, '$& = NULL,').slice(0, -1)}`);
      }
      for (const { id, request } of [kept, pruned]) {
        const place = {
          profile: 'default',
          securityCeiling: null,
          readRoot: service.root,
          sidecar: null,
          sessionId: null,
        };
        const scope = { subjectDigest: subjectDigest(request), ...place };
        await tx.run('UPDATE rules SET scope_digest = ?, scope_json = ? WHERE gate_id = ?', [
          digestOf(scope),
          JSON.stringify(scope),
          id,
        ]);
      }
      await tx.run('DELETE FROM verdict_labels');
      await tx.run('DELETE FROM gates WHERE id = ?', [pruned.id]);
      await tx.run('UPDATE tokens SET bounds_json = ? WHERE id = ?', [
        '{"profiles":[],"roots":["/unused"]}',
        operator.id,
      ]);
    });
    await service.restart();

    const found = async (query: string) => idsOf((await operator.get(`/v1/${query}`)).body.items);
    expect(await found('gates?host=codex&reporter=agent&profile=default&source=human&q=KEPT')).toEqual([kept.id]);
    expect(await found('verdicts?host=codex&profile=default&label=host&q=tests+pass')).toEqual([verdict.id]);
    expect((await admin.get('/v1/stats?timeZone=UTC')).body.timeToAnswer.human.count).toBe(1);
    const states = [];
    for (const [command, description] of [
      ['make kept', 'Reworded'],
      ['make pruned', 'Build'],
      ['make other', 'Build'],
    ]) {
      states.push((await open(own, described(command, description))).state);
    }
    expect(states).toEqual(['approved', 'approved', 'open']);
  });
});
