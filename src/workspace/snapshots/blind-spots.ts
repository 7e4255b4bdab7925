// What `git status` cannot tell, read from the index file itself (gitformat-index). `git ls-files --debug` prints
// the same facts, but takes as long as the status does.

import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Checkout, isOn } from './repository.js';
import { sharedIndexes } from './status.js';
import { LookError } from './types.js';

/** A file that git may call unchanged though it is not, with the ctime that it had when git last read it. */
export interface Doubt {
  name: string;
  ctimeNs: bigint;
}

export interface BlindSpots {
  submodules: string[];
  doubts: Doubt[];
}

const GITLINK = 0o160000;
const ASSUME_UNCHANGED = 0x8000;
const EXTENDED = 0x4000;
const SKIP_WORKTREE = 0x4000;
const LONG_NAME = 0xfff;

/** An unpacked archive backdates every file. Only the latest can have been edited unseen since a turn began. */
const MAX_BACKDATED = 1000;

/** Names are given as bytes, one to a character. */
export function blindSpotsOf(checkout: Checkout): BlindSpots {
  const submodules: string[] = [];
  const hidden: Doubt[] = [];
  const backdated: { second: number; doubt: () => Doubt }[] = [];
  // In a sparse checkout git itself notices a skipped file that is there.
  const isSparse = isOn(checkout, 'core.sparsecheckout', false);
  for (const file of ['index', ...sharedIndexes(checkout.gitDir)]) {
    const path = join(checkout.gitDir, file);
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) continue;
    const index = readFileSync(path);
    const view = new DataView(index.buffer, index.byteOffset, index.length);
    const doubtAt = (at: number, name: string): Doubt => ({
      name,
      ctimeNs: BigInt(view.getUint32(at)) * 1_000_000_000n + BigInt(view.getUint32(at + 4)),
    });
    forEachEntry(index, view, checkout.algorithm === 'sha256' ? 32 : 20, (at, isAssumed, isSkipped, nameOf) => {
      const second = view.getUint32(at);
      if (view.getUint32(at + 24) === GITLINK) submodules.push(nameOf());
      else if (isAssumed || (isSkipped && !isSparse)) hidden.push(doubtAt(at, nameOf()));
      // Git compares ctime in whole seconds, and rereads a file only if its mtime is as late as the index. So it
      // misses an edit of a backdated file that keeps its size and mtime, made in the second of its ctime.
      else if (second > view.getUint32(at + 8)) {
        const name = nameOf();
        backdated.push({ second, doubt: () => doubtAt(at, name) });
      }
    });
  }
  const latest = backdated.sort((a, b) => b.second - a.second).slice(0, MAX_BACKDATED);
  // A split index leaves out the names of the entries that it replaces.
  const doubts = [...hidden, ...latest.map(({ doubt }) => doubt())].filter(({ name }) => name !== '');
  return { submodules: submodules.filter(Boolean), doubts };
}

type Visit = (at: number, isAssumed: boolean, isSkipped: boolean, nameOf: () => string) => void;

function forEachEntry(index: Buffer, view: DataView, idBytes: number, visit: Visit): void {
  const version = index.length < 12 ? 0 : view.getUint32(4);
  if (version < 2 || version > 4) throw new LookError("git's index is damaged, or in a format that is not known");
  let start = 0;
  let end = 0;
  let name = '';
  const nameOf = (): string => (version === 4 ? name : index.toString('latin1', start, end));
  for (let at = 12, left = view.getUint32(8); left > 0; left--) {
    const flags = view.getUint16(at + 40 + idBytes);
    start = at + 42 + idBytes + (flags & EXTENDED ? 2 : 0);
    const isSkipped = (flags & EXTENDED) !== 0 && (view.getUint16(start - 2) & SKIP_WORKTREE) !== 0;
    if (version === 4) {
      // A name is the one before it, less so many bytes, and then its own ending.
      let dropped = view.getUint8(start) & 0x7f;
      while (view.getUint8(start++) & 0x80) dropped = ((dropped + 1) << 7) | (view.getUint8(start) & 0x7f);
      end = index.indexOf(0, start);
      name = name.slice(0, name.length - dropped) + index.toString('latin1', start, end);
    } else end = (flags & LONG_NAME) === LONG_NAME ? index.indexOf(0, start) : start + (flags & LONG_NAME);
    if (end < 0) throw new LookError("git's index is damaged");
    visit(at, (flags & ASSUME_UNCHANGED) !== 0, isSkipped, nameOf);
    at = version === 4 ? end + 1 : at + ((end - at + 8) & ~7);
  }
}
