import type { BuiltinAdapter } from '../../contract/builtin-adapters.js';
import { BUILTIN_MODEL_URL, BUILTIN_REVIEWER_URL } from '../../contract/registrations.js';
import { reviewWithModel } from './model/index.js';
import { reviewRequest } from './reviewer/index.js';

/** The adapters that run inside the service, by the `url` that a registration names them with. */
export const BUILTIN_ADAPTERS: Record<string, BuiltinAdapter> = {
  [BUILTIN_REVIEWER_URL]: ({ request, readRoot, definition: { trusted, ordinaryPaths, protectedPaths }, ask }) =>
    reviewRequest(request, { readRoot, trusted, ordinaryPaths, protectedPaths }, ask),
  [BUILTIN_MODEL_URL]: reviewWithModel,
};
