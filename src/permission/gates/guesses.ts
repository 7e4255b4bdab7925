import { type Guess, type Profile, type Prospect, profileOf, sessionIn } from '../../store/opening.js';
import type { SessionRecord } from '../../store/sessions.js';

const MOST_SESSIONS = 2048;
// A wrong guess rolls back all that shared its commit, so guessing stops for a while.
const PAUSE_MS = 1000;

/**
 * Sessions as their last gate found them, so that the next can be written without a read. Nothing keeps these up to
 * date: the write itself fails unless its guess still holds.
 */
export class Guesses {
  readonly #sessions = new Map<string, SessionRecord>();
  readonly #profiles = new Map<string, Profile>();
  #pausedUntil = 0;

  about(sessionId: string, now: number): Guess | undefined {
    const session = now < this.#pausedUntil ? undefined : this.#sessions.get(sessionId);
    const profile = session && this.#profiles.get(session.profile);
    return profile && { session, profile };
  }

  keep(session: Prospect): void {
    const profile = profileOf(session);
    if (this.#sessions.size >= MOST_SESSIONS) {
      this.#sessions.clear();
      this.#profiles.clear();
    }
    // Reviews are planned from adapters and a count, which a guess does not cover.
    if (!profile || profile.definition.adapters?.length) {
      this.#profiles.delete(session.profile);
      return;
    }
    this.#sessions.set(session.id, sessionIn(session));
    this.#profiles.set(session.profile, profile);
  }

  failed(sessionId: string, now: number): void {
    this.#sessions.delete(sessionId);
    this.#pausedUntil = now + PAUSE_MS;
  }
}
