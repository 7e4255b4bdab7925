export interface ReadLimits {
  /** One turn, or a transcript that is one JSON value. */
  turnBytes: number;
  recordBytes: number;
}

const MiB = 1024 * 1024;

export const DEFAULT_READ_LIMITS: ReadLimits = { turnBytes: 64 * MiB, recordBytes: 32 * MiB };
