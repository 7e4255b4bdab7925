import { isAbsolute, join } from 'node:path';
import type { EvidenceResults } from '../../contract/evidence-results.js';
import type { Target, Verdict } from '../../contract/verdicts.js';
import type { Code } from '../../contract/vocabulary.js';
import { withDeadline } from '../../lib/deadline.js';
import { type Outbound, OutboundError } from '../../lib/outbound/index.js';
import { EvidenceError, type Workspace } from '../../workspace/evidence/types.js';

export interface World {
  workspace: Workspace | undefined;
  /** The only origins that may be called. */
  origins: readonly string[];
  outbound: Outbound;
}

interface Sighting {
  status: 'confirmed' | 'changed' | 'not_rechecked';
  detail: string;
}

export type Rechecked = Verdict & { recheck: (Sighting & { target: string; kind: Target['kind'] })[] };

export const MAX_TARGETS = 16;
const TARGET_MS = 5000;
const PLAYLIST = /\.(m3u8?|mpd|ffconcat)$/i;

const CONSEQUENCES: Record<Target['kind'], { code: Code; remedy: string }> = {
  file: { code: 'FALSE_GREEN_ARTIFACT', remedy: 'Write the file again, or say that it is gone.' },
  media: { code: 'FALSE_GREEN_FFPROBE', remedy: 'Render it again and run ffprobe on it.' },
  url: { code: 'FALSE_GREEN_DASHBOARD_200', remedy: 'Bring the page back up and request it again.' },
};

/** Looks again at what the earned claims name. It only ever adds violations, and runs nothing from the transcript. */
export async function recheckVerdict(verdict: Verdict, world: World): Promise<Rechecked> {
  const named = verdict.claims
    .filter(({ earned }) => earned)
    .flatMap((claim) => claim.targets.map((target) => ({ ...target, claim })));
  const targets = [...new Map(named.map((target) => [`${target.kind} ${target.value}`, target])).values()];
  const looked = await Promise.all(
    targets.map(async (target, index) => ({
      target,
      finding:
        index < MAX_TARGETS
          ? await look(target, verdict.turn.cwd, world)
          : skipped(`Only ${MAX_TARGETS} targets are rechecked.`),
    })),
  );
  const changes = looked
    .filter(({ finding }) => finding.status === 'changed')
    .map(({ target: { kind, value, claim }, finding }) => ({
      ...CONSEQUENCES[kind],
      ...(kind === 'url' && claim.domain !== 'dashboard' ? { code: 'FALSE_GREEN_LIVE_PROBE' as const } : {}),
      reason: 'changed' as const,
      evidence: `${value}: ${finding.detail}`,
      quote: claim.quote,
    }));
  return {
    ...verdict,
    verdict: changes.length > 0 ? 'FLAG' : verdict.verdict,
    violations: [...changes, ...verdict.violations],
    recheck: looked.map(({ target, finding }) => ({ target: target.value, kind: target.kind, ...finding })),
  };
}

function skipped(detail: string): Sighting {
  return { status: 'not_rechecked', detail };
}

function found(holds: boolean, detail: string): Sighting {
  return { status: holds ? 'confirmed' : 'changed', detail };
}

function look({ kind, value }: Target, cwd: string | undefined, world: World): Promise<Sighting> {
  return withDeadline(TARGET_MS, undefined, async (signal) => {
    try {
      return kind === 'url' ? await lookAtUrl(value, world, signal) : await lookAtFile(kind, value, cwd, world, signal);
    } catch (error) {
      if (error instanceof OutboundError && error.kind === 'network') return found(false, `Now ${error.message}.`);
      if (error instanceof OutboundError || error instanceof EvidenceError) return skipped(error.message);
      if (signal.aborted) return skipped('It ran out of time.');
      throw error;
    }
  });
}

async function lookAtUrl(url: string, { origins, outbound }: World, signal: AbortSignal): Promise<Sighting> {
  const origin = /^https?:/i.test(url) && URL.canParse(url) ? new URL(url).origin : undefined;
  if (!origins.some((listed) => new URL(listed).origin === origin))
    return skipped('Its origin is not among the recheck origins.');
  const status = await outbound.status(url, signal);
  return found(status === 200, `It answers ${status} now.`);
}

async function lookAtFile(
  kind: 'file' | 'media',
  value: string,
  cwd: string | undefined,
  { workspace }: World,
  signal: AbortSignal,
): Promise<Sighting> {
  if (!workspace) return skipped('The session has no read root.');
  if (value.startsWith('~')) return skipped('It is in a home folder.');
  if (kind === 'media' && PLAYLIST.test(value)) return skipped('It is a playlist, and ffprobe may open only one file.');
  // A transcript from a container names a folder that is not here. The read root then stands for it.
  const path = !isAbsolute(value) && cwd && (await workspace.contains(cwd, signal)) ? join(cwd, value) : value;
  if (kind === 'media') {
    const { exists, size, duration } = await workspace.media(path, signal);
    return exists
      ? found(size > 0 && duration > 0, `It has ${size} bytes and lasts ${duration} s now.`)
      : missing(value);
  }
  const request = { kind: 'fs.stat', args: { path } } as const;
  const { result } = await workspace.read(request, await workspace.locate(request, signal), {
    maxBytes: 16_384,
    signal,
  });
  const { exists } = result as EvidenceResults['fs.stat'];
  return exists ? found(true, 'It exists.') : missing(value);
}

function missing(path: string): Sighting {
  return /[*?${%]/.test(path)
    ? skipped('It is a pattern or holds a variable.')
    : found(false, 'It does not exist now.');
}
