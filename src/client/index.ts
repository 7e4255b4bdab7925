export { verifySignature } from '../lib/signature.js';
export { type AdapterOptions, createAdapter } from './adapter.js';
export { ProofgateError } from './api.js';
export { type ClientOptions, createClient, type ProofgateClient, type Schemas, unwrap, waitForGate } from './client.js';
export { type FollowOptions, followEvents } from './events.js';
export { type Judgement, type OpenReview, readReview } from './review.js';
export type { paths } from './schema.generated.js';
export { type WaitOptions } from './wait.js';
