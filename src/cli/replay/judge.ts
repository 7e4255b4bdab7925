import type { GateRequest } from '../../contract/gates.js';
import type { Assessment } from '../../contract/reviews.js';
import { type Preferences, reviewRequest } from '../../permission/adapters/reviewer/index.js';
import { entriesToTrust } from '../../permission/adapters/reviewer/suggestions.js';
import { DEFAULT_READ_BYTES } from '../../workspace/evidence/kinds/file.js';
import { localWorkspace } from '../../workspace/evidence/local.js';
import type { Evidence, EvidenceRequest } from '../../workspace/evidence/types.js';

export interface ReplayedAnswer {
  answer: Assessment['recommendation'];
  reason: string;
  /** The entries which, all trusted, would have had it approved. */
  wouldTrust?: string[];
}

export type Replayer = (request: GateRequest) => Promise<ReplayedAnswer>;

const MAX_REMEMBERED = 2000;

/** The built-in reviewer on one workspace. That is taken to stand still, so a piece of evidence is read once. */
export function replayerFor(root: string, excluded: string[], preferences: Preferences): Replayer {
  const workspace = localWorkspace({ root, excluded });
  const remembered = new Map<string, Promise<Evidence>>();

  async function read(request: EvidenceRequest): Promise<Evidence> {
    const signal = AbortSignal.timeout(90_000);
    return workspace.read(request, await workspace.locate(request, signal), { maxBytes: DEFAULT_READ_BYTES, signal });
  }
  function ask(request: EvidenceRequest): Promise<Evidence> {
    const key = JSON.stringify(request);
    const evidence = remembered.get(key) ?? read(request);
    if (remembered.size === MAX_REMEMBERED) remembered.clear();
    remembered.set(key, evidence);
    return evidence;
  }

  return async (request) => {
    const { trusted = [] } = preferences;
    const review = (more: string[]): ReturnType<typeof reviewRequest> =>
      reviewRequest(request, { ...preferences, readRoot: root, trusted: [...trusted, ...more] }, ask);
    const { recommendation: answer, rationale: reason = '' } = await review([]);
    const entries = answer === 'abstain' ? entriesToTrust(request.command ?? '', trusted) : [];
    const helps = entries.length > 0 && (await review(entries)).recommendation === 'allow';
    return { answer, reason, wouldTrust: helps ? entries : undefined };
  };
}
