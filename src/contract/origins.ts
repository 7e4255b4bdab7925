import Type, { type Static } from 'typebox';
import { Described, Name, Nullable, pageQuery, ShortText, Timestamp } from './common.js';

// Where sessions, gates and verdicts come from, and the filters that find them by it.

/** What a caller may say about itself. It is taken on the caller's word. */
export const statedOrigin = {
  project: Described(ShortText, "The project to list it under, such as the repository's name."),
  host: Described(ShortText, 'The program that runs the agent, such as `claude-code`.'),
};

export const origin = {
  project: Nullable(Type.String()),
  host: Nullable(Type.String()),
  reporter: Type.String({ description: 'The name of the token that sent it.' }),
};
export type Origin = Static<Type.TObject<typeof origin>>;

export const originQuery = {
  project: Type.Optional(ShortText),
  host: Type.Optional(ShortText),
  reporter: Type.Optional(ShortText),
  profile: Type.Optional(Name),
  label: Type.Optional(Type.String({ description: '`key`, `key=value` or a tag.' })),
  since: Described(Timestamp, 'Only what was made at or after this time.'),
  until: Described(Timestamp, 'Only what was made before this time.'),
};

export const listQuery = {
  ...originQuery,
  session: Type.Optional(Type.String({ description: "A session's id, or its last 8 characters." })),
  q: Described(ShortText, "Text to find, in any case: in a gate's command, paths or summary, or a verdict's quotes."),
  total: Type.Optional(Type.Boolean({ description: 'Also count all that fit.' })),
  ...pageQuery,
};

export const Facets = Type.Object(
  {
    projects: Type.Array(Type.String()),
    hosts: Type.Array(Type.String()),
    reporters: Type.Array(Type.String()),
    sessions: Type.Array(
      Type.Object({ id: Type.String(), project: origin.project, host: origin.host, lastAt: Timestamp }),
      { description: 'Those of the latest 1,000 rows, newest first.' },
    ),
  },
  { title: 'Facets', description: 'The values that a list can be filtered by, up to 500 of each.' },
);
export type Facets = Static<typeof Facets>;
