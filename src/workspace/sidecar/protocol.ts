import Type from 'typebox';
import { Nullable, Path, Strict } from '../../contract/common.js';
import { EvidenceReply, Observation } from '../../contract/reviews.js';
import { EVIDENCE_KINDS } from '../../contract/vocabulary.js';

// Each operation is a signed POST to /v1/NAME. A refusal is 403 with a `Refusal`.

const request = Strict({ kind: Type.Enum(EVIDENCE_KINDS), args: Type.Record(Type.String(), Type.Unknown()) });
const paths = Type.Array(Type.String());
const located = Type.Object({ path: Path });

export const OPERATIONS = {
  root: { call: Strict({ root: Path, bounds: Type.Optional(paths) }), reply: located },
  locate: { call: Strict({ root: Path, request }), reply: located },
  read: {
    // With `shown`, only those files are shown, and the reply's `asked` lists each file that came up.
    call: Strict({
      root: Path,
      request,
      path: Path,
      maxBytes: Type.Integer({ minimum: 1 }),
      shown: Type.Optional(paths),
    }),
    reply: Type.Object({ evidence: EvidenceReply, asked: paths }),
  },
  recheck: {
    call: Strict({ root: Path, observations: Type.Array(Observation) }),
    reply: Type.Object({ changed: paths }),
  },
  contains: { call: Strict({ root: Path, path: Path }), reply: Type.Object({ inside: Type.Boolean() }) },
  stamp: { call: Strict({ root: Path, paths }), reply: Type.Object({ stamps: Type.Array(Nullable(Type.String())) }) },
  media: {
    call: Strict({ root: Path, path: Path }),
    reply: Type.Object({ exists: Type.Boolean(), size: Type.Number(), duration: Type.Number() }),
  },
};

export type Operation = keyof typeof OPERATIONS;
export type CallOf<Name extends Operation> = Type.Static<(typeof OPERATIONS)[Name]['call']>;
export type ReplyOf<Name extends Operation> = Type.Static<(typeof OPERATIONS)[Name]['reply']>;

export const MAX_MESSAGE_BYTES = 32 * 1024 * 1024;
