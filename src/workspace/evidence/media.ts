import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { parse } from 'node:path';
import { text } from 'node:stream/consumers';
import { contain, withOpened } from './containment.js';
import type { Boundary } from './secrets.js';
import { EvidenceError, type Media } from './types.js';

// Only formats that hold their own data. A playlist or a concat list would make ffprobe open other files.
const FORMATS = 'mov,matroska,avi,mpeg,mpegts,mxf,nut,ivf,flv,asf,gif,ogg,mp3,wav,w64,flac,aac,ac3,aiff,amr,au,caf,wv';
const FLAGS = `-v quiet -protocol_whitelist file -format_whitelist ${FORMATS} -show_entries format=duration -of csv=p=0`;

/** ffprobe is handed the descriptor that passed containment, never a path from the transcript. */
export async function probeMedia(boundary: Boundary, path: string, signal: AbortSignal): Promise<Media> {
  const place = await contain(boundary, path);
  if (!place.stats?.isFile()) return { exists: false, size: 0, duration: 0 };
  return withOpened(place.path, place.stats, async ({ handle, stats }) => {
    const child = spawn('ffprobe', [...FLAGS.split(' '), '/dev/fd/3'], {
      stdio: ['ignore', 'pipe', 'ignore', handle.fd],
      cwd: parse(boundary.root).root,
      env: { PATH: process.env.PATH },
      killSignal: 'SIGKILL',
      signal,
    });
    const [output] = await Promise.all([child.stdout ? text(child.stdout) : '', once(child, 'close')]).catch(() => {
      throw new EvidenceError(
        'evidence_failed',
        signal.aborted ? 'ffprobe ran out of time.' : 'ffprobe is not installed.',
      );
    });
    return { exists: true, size: Number(stats.size), duration: Number.parseFloat(output) || 0 };
  });
}
