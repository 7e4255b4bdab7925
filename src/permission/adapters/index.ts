import { BUILTIN_REVIEWER_URL } from '../../contract/registrations.js';
import type { BuiltinAdapter } from '../review/context.js';
import { reviewRequest } from './reviewer/index.js';

/** The adapters that run inside the service, by the `url` that a registration names them with. */
export const BUILTIN_ADAPTERS: Record<string, BuiltinAdapter> = {
  [BUILTIN_REVIEWER_URL]: ({ request, readRoot, definition, ask }) =>
    reviewRequest(request, { readRoot, trusted: definition.trusted ?? [] }, ask),
};
