import { isRecord } from '../../lib/record.js';
import type { ByteSource } from '../transcript/index.js';

/** A hook's payload: the `transcript` that it may bring as bytes, and its other fields. */
export interface Payload {
  fields: unknown;
  bytes: Uint8Array | undefined;
}

/** Throws a `SyntaxError` unless it is JSON. */
export function splitPayload(source: ByteSource): Payload {
  const value: unknown = JSON.parse(new TextDecoder().decode(source.read(0, source.size)));
  if (!isRecord(value) || value.transcript == null) return { fields: value, bytes: undefined };
  const { transcript, ...fields } = value;
  return { fields, bytes: Buffer.from(typeof transcript === 'string' ? transcript : JSON.stringify(transcript)) };
}
