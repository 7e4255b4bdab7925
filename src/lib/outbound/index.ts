export { isLinkLocal, isLoopback, urlFault } from './address.js';
export { createOutbound, type Outbound, OutboundError, type Reply, type SignedCall } from './outbound.js';
export { isSecret, newSecret, signedHeaders, verifySignature } from './signature.js';
