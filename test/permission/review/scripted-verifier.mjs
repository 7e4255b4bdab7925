// A verifier for any seam. The session's labels say how it behaves, and where it leaves a note of what it saw.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';

function agreement(call, agrees = true) {
  return call.requirement ? { access: agrees ? 'allow' : 'deny' } : { ok: agrees };
}

function scribble(value) {
  for (const [key, member] of Object.entries(value)) {
    if (typeof member === 'object' && member !== null) scribble(member);
    else value[key] = '/';
  }
}

const BEHAVIOURS = {
  agrees: (call) => agreement(call),
  refuses: (call) => agreement(call, false),
  throws() {
    throw new Error('PLANTED');
  },
  'answers in another shape': () => ({ ok: 'true', access: true }),
  'adds to its answer': (call) => ({ ...agreement(call), action: 'approve_always' }),
  hangs: () => new Promise(() => {}),
  'answers late': (call, signal) => once(signal, 'abort').then(() => agreement(call)),
  spins() {
    for (;;);
  },
  exits: () => process.exit(0),
  'takes notes and scribbles'(call, ...others) {
    const variables = Object.keys(process.env).filter((name) => name.startsWith('PROOFGATE_'));
    const note = { call: structuredClone(call), others: others.map((other) => other.constructor.name), variables };
    writeFileSync(call.session.labels.note, JSON.stringify(note));
    scribble(call);
    return agreement(call);
  },
};

export default (call, ...others) => BEHAVIOURS[call.session.labels.behaviour](call, ...others);
