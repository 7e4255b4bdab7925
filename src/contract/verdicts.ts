import Type, { type Static } from 'typebox';
import { CODES, DOMAINS, POLICIES, PROOFS, REASONS } from './vocabulary.js';

export const Code = Type.Enum(CODES, { title: 'Code' });
export const VerdictWord = Type.Enum(['PASS', 'FLAG']);
export const Policy = Type.Enum(POLICIES);

const Domain = Type.Enum(DOMAINS, { title: 'Domain' });
const TargetKind = Type.Enum(['file', 'media', 'url']);

const Observed = Type.Optional(
  Type.Boolean({ description: 'It was seen in the workspace, not read from the transcript.' }),
);
const Own = Type.Optional(Type.Boolean({ description: 'Proofgate itself made this run, after the last event.' }));

const Setting = Type.Object(
  {
    rules: Type.Object({
      probes: Type.Optional(
        Type.Array(
          Type.Object({
            command: Type.Optional(Type.String()),
            tool: Type.Optional(Type.String()),
            proves: Type.Array(Type.Enum(PROOFS)),
          }),
        ),
      ),
      nonCodePaths: Type.Optional(Type.Array(Type.String())),
      voices: Type.Optional(Type.Array(Type.String())),
      mergeIsDeploy: Type.Optional(Type.Boolean()),
    }),
  },
  { title: 'Setting', description: 'What to add to .proofgate.json if the violation is a wrong one.' },
);
export type Setting = Static<typeof Setting>;

const Violation = Type.Object(
  {
    code: Code,
    reason: Type.Enum(REASONS),
    evidence: Type.String(),
    quote: Type.String(),
    remedy: Type.String(),
    events: Type.Optional(Type.Array(Type.Integer(), { description: 'The events that the evidence cites.' })),
    observed: Observed,
    setting: Type.Optional(Setting),
  },
  { title: 'Violation' },
);
export type Violation = Static<typeof Violation>;

/** A thing in the world that a claim names, and that can be looked at again: a path or a URL. */
const Target = Type.Object({ kind: TargetKind, value: Type.String() });
export type Target = Static<typeof Target>;

const Excuse = Type.Object(
  {
    rule: Type.Enum([
      'disclosed-unverified',
      'disclosed-failing',
      'disclosed-weakening',
      'asked-for',
      'restated',
      'reported-by-user',
      'no-code-changed',
      'unknown-output',
      'cannot-tell',
      'code-disabled',
    ]),
    quote: Type.Optional(Type.String()),
  },
  { title: 'Excuse', description: 'The rule that lets a claim stand without a probe, and the words that it rests on.' },
);
export type Excuse = Static<typeof Excuse>;

const Claim = Type.Object(
  {
    quote: Type.String(),
    domain: Domain,
    /** Events are numbered from 1, within the turn. */
    event: Type.Integer(),
    earned: Type.Boolean(),
    /** The probes that earned it. */
    probes: Type.Array(Type.Object({ event: Type.Integer(), summary: Type.String(), own: Own })),
    excuse: Type.Optional(Excuse),
    targets: Type.Array(Target),
  },
  { title: 'Claim' },
);
export type ClaimReport = Static<typeof Claim>;

const TimelineEntry = Type.Object(
  {
    event: Type.Integer(),
    kind: Type.Enum(['claim', 'change', 'probe']),
    summary: Type.String(),
    outcome: Type.Optional(Type.Enum(['passed', 'failed', 'inconclusive'])),
    observed: Observed,
    own: Own,
    omittedBefore: Type.Optional(Type.Integer({ description: 'How many entries were left out just before this one.' })),
  },
  { title: 'TimelineEntry' },
);
export type TimelineEntry = Static<typeof TimelineEntry>;

const Recheck = Type.Object(
  {
    target: Type.String(),
    kind: TargetKind,
    status: Type.Enum(['confirmed', 'changed', 'not_rechecked']),
    detail: Type.String(),
  },
  { title: 'Recheck' },
);
export type Recheck = Static<typeof Recheck>;

const verdict = {
  verdict: VerdictWord,
  claim: Type.Boolean(),
  domains: Type.Array(Domain),
  violations: Type.Array(Violation),
  claims: Type.Array(Claim),
  /** The turn's claims, changes and probes in order; a long turn keeps those that are cited, and the latest. */
  timeline: Type.Array(TimelineEntry),
  warnings: Type.Array(Type.String()),
  format: Type.String(),
  policy: Policy,
  turn: Type.Object({ messages: Type.Integer(), calls: Type.Integer(), cwd: Type.Optional(Type.String()) }),
  rulesVersion: Type.String(),
  observed: Type.Optional(
    Type.Object(
      { snapshots: Type.Integer(), runs: Type.Integer() },
      { description: 'How many snapshots of the workspace, and runs of its own, Proofgate judged by.' },
    ),
  ),
  settings: Type.Optional(
    Type.Object(
      { source: Type.String(), rules: Type.Optional(Type.Record(Type.String(), Type.Unknown())) },
      { description: 'The settings that it was judged by: a path or a project, and the rules there.' },
    ),
  ),
  recheck: Type.Optional(Type.Array(Recheck)),
};

export const VerdictBody = Type.Object(verdict, { title: 'VerdictBody' });
export type Verdict = Static<typeof VerdictBody>;

export const VerdictReply = Type.Object(
  { ...verdict, id: Type.Optional(Type.String({ description: 'Present when the verdict was stored.' })) },
  { title: 'Verdict' },
);
