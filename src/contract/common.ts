import Type, { type TObject, type TProperties, type TSchema, type TSchemaOptions } from 'typebox';

// A schema with a `title` becomes a named component of openapi.yaml.

/** An object that callers send: an unknown key is an error. */
export function Strict<Properties extends TProperties>(
  properties: Properties,
  options: TSchemaOptions = {},
): TObject<Properties> {
  return Type.Object(properties, { ...options, additionalProperties: false });
}

export function Nullable<Schema extends TSchema>(schema: Schema): Type.TUnion<[Schema, Type.TNull]> {
  return Type.Union([schema, Type.Null()]);
}

export function PageOf<Item extends TSchema>(
  item: Item,
): TObject<{ items: Type.TArray<Item>; nextCursor: Type.TUnion<[Type.TString, Type.TNull]> }> {
  return Type.Object({ items: Type.Array(item), nextCursor: Nullable(Type.String()) });
}

/** A page of a list that can also be counted. */
export function CountedPageOf<Item extends TSchema>(
  item: Item,
): TObject<ReturnType<typeof PageOf<Item>>['properties'] & { total: Type.TOptional<Type.TInteger> }> {
  const total = Type.Optional(Type.Integer({ description: 'How many fit the filters, when `total=true` asks.' }));
  return Type.Object({ ...PageOf(item).properties, total });
}

const NO_CONTROLS = '^[^\\u0000-\\u001f\\u007f]*$';

export const Name = Type.String({ pattern: '^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$' });
export const ShortText = Type.String({ minLength: 1, maxLength: 256, pattern: NO_CONTROLS });
export const Path = Type.String({ minLength: 1, maxLength: 4096, pattern: '^[^\\u0000]*$' });
export const Timestamp = Type.String({ format: 'date-time' });

const WEEK_MS = 7 * 24 * 60 * 60 * 1000;
export const Duration = Type.Integer({ minimum: 1, maximum: WEEK_MS, description: 'Milliseconds.' });

/** An optional field that has a shared schema and a description of its own. */
export function Described<Schema extends TSchema>(schema: Schema, description: string): Type.TOptional<Schema> {
  return Type.Optional({ ...schema, description } as Schema) as Type.TOptional<Schema>;
}

export const IdParams = Type.Object({ id: Type.String() });
export const NoContent = Type.Null({ description: 'Done.' });

export const pageQuery = {
  cursor: Type.Optional(
    Type.String({ pattern: '^[a-z]+_[0-9a-z]+$', description: 'The `nextCursor` of the page before.' }),
  ),
  limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 1000, description: '50 by default.' })),
};

export const ProblemBody = Type.Object(
  {
    type: Type.String(),
    title: Type.String(),
    status: Type.Integer(),
    code: Type.String(),
    detail: Type.String(),
    requestId: Type.Optional(Type.String()),
  },
  { title: 'Problem', description: 'An error. `code` is stable; `detail` names the cause and the cure.' },
);

// Gates that open together share their times, and a time is slow to spell out.
const lately = new Map<number, string>();

export function timestamp(time: number): string {
  if (lately.size > 64) lately.clear();
  const text = lately.get(time) ?? new Date(time).toISOString();
  lately.set(time, text);
  return text;
}

export function timestampOrNull(time: number | null): string | null {
  return time === null ? null : timestamp(time);
}

// An offset can carry a time past the last one that has a four-digit year in UTC.
const LAST_TIME = Date.parse('9999-12-31T23:59:59.999Z');

export function timeOf(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  // The schema lets a leap second through, and Date does not know them.
  return Math.max(0, Math.min(LAST_TIME, Date.parse(text.replace(/:60(?=[.Zz+-])/, ':59'))));
}
