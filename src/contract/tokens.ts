import Type, { type Static } from 'typebox';
import { Name, Nullable, Path, ShortText, Strict, Timestamp } from './common.js';
import { ROLES } from './vocabulary.js';

export const Role = Type.Enum(ROLES);
export type Role = Static<typeof Role>;

const bounds = {
  profiles: Type.Optional(
    Type.Array(Name, {
      description:
        "The profiles that an agent's sessions may choose, or that an operator or viewer sees; any, if left out.",
    }),
  ),
  roots: Type.Optional(Type.Array(Path, { description: "The folders that its sessions' read roots must lie in." })),
  sidecars: Type.Optional(Type.Array(Name, { description: 'The sidecars that its sessions may name.' })),
};
export type TokenBounds = Static<Type.TObject<typeof bounds>>;

export const NewToken = Strict(
  { role: Role, name: ShortText, ...bounds, expiresAt: Type.Optional(Timestamp) },
  { title: 'NewToken' },
);
export type NewToken = Static<typeof NewToken>;

const token = {
  id: Type.String(),
  role: Role,
  name: Type.String(),
  ...bounds,
  createdAt: Timestamp,
  expiresAt: Nullable(Timestamp),
};

export const Token = Type.Object(token, { title: 'Token' });
export type Token = Static<typeof Token>;

export const IssuedToken = Type.Object(
  { ...token, token: Type.String({ description: 'Shown once; only its hash is kept.' }) },
  { title: 'IssuedToken' },
);
export type IssuedToken = Static<typeof IssuedToken>;
