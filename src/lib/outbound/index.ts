export { isLinkLocal, isLoopback, urlFault } from './address.js';
export { createOutbound, type Outbound, OutboundError, type SignedCall } from './outbound.js';
