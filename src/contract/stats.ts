import Type, { type Static } from 'typebox';
import { Nullable, Timestamp } from './common.js';
import { ReviewStatus } from './reviews.js';

const Counts = Type.Record(Type.String(), Type.Integer());

const Waits = Type.Object(
  {
    count: Type.Integer(),
    meanMs: Nullable(Type.Number()),
    buckets: Type.Array(Type.Object({ upToMs: Nullable(Type.Integer()), count: Type.Integer() }), {
      description: 'Each counts the waits above the bucket before it. The last has no upper bound.',
    }),
  },
  { title: 'Waits' },
);
export type Waits = Static<typeof Waits>;

const wrongFlags = {
  flags: Type.Integer(),
  wrong: Type.Integer(),
  share: Nullable(Type.Number({ description: 'From 0 to 1; null without flags.' })),
};
const WrongFlags = Type.Object(wrongFlags, { title: 'WrongFlags' });
export type WrongFlags = Static<typeof WrongFlags>;

export const Stats = Type.Object(
  {
    since: Type.String({ description: 'The first day that is counted.' }),
    gates: Type.Object({
      open: Type.Integer({ description: 'Now, whatever the period; so are the next two.' }),
      needsHuman: Type.Integer(),
      oldestOpenAt: Nullable(Timestamp),
      byState: Counts,
      bySource: Counts,
    }),
    timeToAnswer: Type.Object({ human: Waits, classifier: Waits }),
    adapters: Type.Array(
      Type.Object({
        name: Type.String(),
        health: Type.Enum(['healthy', 'failing', 'not_answering', 'unused']),
        healthy: Type.Boolean({ description: 'False when it is failing or not answering.' }),
        unanswered: Type.Integer({ description: 'Its latest reviews in a row that it gave no assessment for.' }),
        byStatus: Counts,
        latest: Nullable(
          Type.Object({ gateId: Type.String(), status: ReviewStatus, reason: Nullable(Type.String()), at: Timestamp }),
        ),
      }),
    ),
    verdicts: Type.Object({
      byVerdict: Counts,
      byCode: Counts,
      wrong: Type.Object({
        ...wrongFlags,
        byCode: Type.Record(Type.String(), WrongFlags),
        byProject: Type.Record(Type.String(), WrongFlags),
      }),
    }),
    days: Type.Array(
      Type.Object({
        day: Type.String(),
        since: Timestamp,
        until: Timestamp,
        gates: Counts,
        verdicts: Counts,
        codes: Counts,
      }),
    ),
  },
  { title: 'Stats' },
);
export type Stats = Static<typeof Stats>;
