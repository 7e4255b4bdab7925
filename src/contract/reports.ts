import Type, { type Static } from 'typebox';
import { Described, Name, Nullable, ShortText, Strict, Timestamp } from './common.js';
import { origin, statedOrigin } from './origins.js';
import { Labels } from './sessions.js';
import { VerdictBody } from './verdicts.js';

// A verdict as the service keeps it.

export const reportQuery = {
  session: Described(ShortText, "Any id to list the verdict under: ours, or the harness's own."),
  ...statedOrigin,
  profile: Described(Name, "Whose people may see it. By default its session's, or the only one that the token has."),
  key: Described(ShortText, "The sender's own id for this report. One that is sent again is stored once."),
};

export const reportFields = {
  ...reportQuery,
  labels: Type.Optional(Labels),
  at: Described(Timestamp, 'When it was judged, if it is sent late. A time in the future counts as now.'),
};
export type Report = Static<Type.TObject<typeof reportFields>>;

export const NewFeedback = Strict(
  { wrong: Type.Boolean(), note: Type.Optional(Type.String({ maxLength: 2048 })) },
  { title: 'NewFeedback' },
);
export type NewFeedback = Static<typeof NewFeedback>;

const Feedback = Type.Object(
  { wrong: Type.Boolean(), note: Nullable(Type.String()), by: Type.String(), at: Timestamp },
  { title: 'Feedback' },
);
export type Feedback = Static<typeof Feedback>;

export const StoredVerdict = Type.Object(
  {
    id: Type.String(),
    session: Nullable(Type.String()),
    postedBy: Type.String({ description: 'The same as `reporter`.' }),
    ...origin,
    profile: Nullable(Type.String()),
    labels: Labels,
    feedback: Nullable(Feedback),
    createdAt: Timestamp,
    ...VerdictBody.properties,
  },
  { title: 'StoredVerdict' },
);
export type StoredVerdict = Static<typeof StoredVerdict>;
