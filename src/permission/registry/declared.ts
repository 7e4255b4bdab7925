import { DEFAULT_PROFILE, REGISTRATION_KINDS } from '../../contract/registrations.js';
import { findRegistration, listRegistrations } from '../../store/registrations.js';
import type { Store } from '../../store/store.js';
import { type Entry, removeEntry, requireValidProfiles, saveEntry } from './registry.js';

export type Declaration = Omit<Entry, 'source'>;

const ACTOR = 'config file';

/** Makes the store agree with the config file: what the file no longer declares loses its power at this start. */
export function applyDeclarations(store: Store, declarations: Declaration[]): Promise<void> {
  return store.write(async (tx) => {
    for (const kind of REGISTRATION_KINDS) {
      for (const { name, source } of await listRegistrations(tx, kind)) {
        const isDeclared = declarations.some((entry) => entry.kind === kind && entry.name === name);
        if (source === 'config' && !isDeclared) await removeEntry(tx, ACTOR, kind, name);
      }
    }
    for (const declaration of declarations) await saveEntry(tx, ACTOR, { ...declaration, source: 'config' });
    if (!(await findRegistration(tx, 'profile', DEFAULT_PROFILE))) {
      await saveEntry(tx, 'proofgate', {
        kind: 'profile',
        name: DEFAULT_PROFILE,
        definition: {},
        secret: null,
        source: 'builtin',
      });
    }
    await requireValidProfiles(tx);
  });
}
