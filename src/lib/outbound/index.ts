export { isLinkLocal, isLoopback, urlFault } from './address.js';
export { createOutbound, type Outbound, OutboundError, type Receipt, type SignedCall } from './outbound.js';
