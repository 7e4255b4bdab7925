// What the gates should do, with no database, network or concurrency in it, and the steps that put it to the test.
import fc from 'fast-check';

export const REVIEW_MS = 90_000;
export const FILES = ['a.txt', 'b.txt'];

// A restart costs as much as a hundred other steps, so a long search makes fewer.
const RESTART_RARITY = process.env.PROPERTY_RUNS ? 20 : 1;

const file = fc.constantFrom(...FILES);
const human = fc.constantFrom('approve', 'approve_always', 'deny');

function kind<Kind extends string, Fields extends object>(
  weight: number,
  name: Kind,
  fields: { [Key in keyof Fields]: fc.Arbitrary<Fields[Key]> },
) {
  return {
    weight: name === 'restart' ? weight : weight * RESTART_RARITY,
    arbitrary: fc.record(fields).map((values) => ({ kind: name, ...(values as Fields) })),
  };
}

export const opening = kind(6, 'open', {
  command: fc.constantFrom('make', 'ls', 'pwd'),
  timeoutMs: fc.constantFrom(20_000, 200_000),
  file,
});

const action = fc.oneof(
  opening,
  // The next thing that a review needs in order to approve: an assessment of allow, and then its verifier's reply.
  kind(24, 'proceed', {}),
  kind(2, 'read', { file }),
  kind(1, 'assess', { recommendation: fc.constantFrom('allow', 'needs_human', 'abstain') }),
  kind(2, 'answer', { human }),
  kind(2, 'race', { human }),
  kind(1, 'cancel', {}),
  kind(9, 'edit', { file }),
  kind(3, 'context', { value: fc.nat(1) }),
  // With no ceiling a profile has no adapters, and its gates are written from a guess that other steps outdate.
  kind(3, 'ceiling', { value: fc.constantFrom(0, 1, null) }),
  kind(1, 'adapter', { value: fc.nat(1) }),
  kind(1, 'restart', {}),
);

/** Time passes, and then something is done before any timer has had to notice. `pick` chooses the gate. */
export const step = fc.record({
  afterMs: fc.oneof({ weight: 20, arbitrary: fc.constant(0) }, fc.constantFrom(19_999, 20_000, REVIEW_MS)),
  pick: fc.nat(7),
  action,
});
export type Step = typeof step extends fc.Arbitrary<infer Value> ? Value : never;

export interface ModelGate {
  command: string;
  ceiling: number | null;
  openedAt: number;
  expiresAt: number;
  /** `state by source`, once it has resolved. */
  outcome?: string;
  review: 'running' | 'rechecking' | 'over';
  /** How many changes of the basis there had been when it opened. */
  changes: number;
  seen: { file: string; edits: number }[];
}

export class Model {
  readonly gates: ModelGate[] = [];
  readonly edits = new Map(FILES.map((name) => [name, 0]));
  readonly settings: Record<'context' | 'ceiling' | 'adapter', number | null> = { context: 0, ceiling: 0, adapter: 0 };
  readonly rules = new Set<string>();
  changes = 0;
  now = 0;

  pass(ms: number): void {
    this.now += ms;
    for (const gate of this.gates) {
      if (this.now >= gate.expiresAt) this.resolve(gate, 'expired by timeout');
      if (gate.review === 'running' && this.now >= gate.openedAt + REVIEW_MS) gate.review = 'over';
    }
  }

  open(command: string, timeoutMs: number): ModelGate {
    const {
      now,
      changes,
      settings: { ceiling },
    } = this;
    const gate: ModelGate = {
      command,
      ceiling,
      changes,
      openedAt: now,
      expiresAt: now + timeoutMs,
      review: ceiling === null ? 'over' : 'running',
      seen: [],
    };
    this.gates.push(gate);
    if (this.rules.has(`${command} ${ceiling}`)) this.resolve(gate, 'approved by rule');
    return gate;
  }

  /** Whether this claim is the one that wins. */
  resolve(gate: ModelGate, outcome: string): boolean {
    if (gate.outcome) return false;
    Object.assign(gate, { outcome, review: 'over' });
    return true;
  }

  answer(gate: ModelGate, action: string): boolean {
    const won = this.resolve(gate, `${action === 'deny' ? 'denied' : 'approved'} by human`);
    if (!won || action !== 'approve_always') return won;
    this.rules.add(`${gate.command} ${gate.ceiling}`);
    for (const twin of this.gates.filter(({ command }) => command === gate.command)) {
      if (this.rules.has(`${twin.command} ${twin.ceiling}`)) this.resolve(twin, 'approved by rule');
    }
    return true;
  }

  set(setting: keyof Model['settings'], value: number | null): void {
    if (this.settings[setting] !== value) this.changes += 1;
    this.settings[setting] = value;
  }

  read(gate: ModelGate, file: string): boolean {
    if (gate.review === 'running') gate.seen.push({ file, edits: this.edits.get(file) ?? 0 });
    return gate.review === 'running';
  }

  assess(gate: ModelGate, recommendation: string): boolean {
    if (gate.review !== 'running') return false;
    const sawTwoStates = gate.seen.some((a) => gate.seen.some((b) => a.file === b.file && a.edits !== b.edits));
    const hasVerifier = this.settings.ceiling !== null;
    gate.review = recommendation === 'allow' && !sawTwoStates && hasVerifier ? 'rechecking' : 'over';
    return true;
  }

  /** Why the classifier must not approve now, if it must not. */
  staleness(gate: ModelGate): 'observations' | 'basis' | undefined {
    if (gate.seen.some(({ file, edits }) => this.edits.get(file) !== edits)) return 'observations';
    return gate.changes === this.changes ? undefined : 'basis';
  }

  finishRecheck(gate: ModelGate): void {
    if (gate.review !== 'rechecking') return;
    gate.review = 'over';
    if (!this.staleness(gate)) this.resolve(gate, 'approved by classifier');
  }
}
