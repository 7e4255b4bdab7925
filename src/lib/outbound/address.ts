import { BlockList, isIP } from 'node:net';

function addresses(...subnets: string[]): (host: string) => boolean {
  const list = new BlockList();
  for (const subnet of subnets) {
    const [network = '', prefix] = subnet.split('/');
    list.addSubnet(network, Number(prefix), familyOf(network));
  }
  return (host) => {
    const address = host.replace(/^\[|\]$/g, '').replace(/%.*/, '');
    return isIP(address) !== 0 && list.check(address, familyOf(address));
  };
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return isIP(address) === 6 ? 'ipv6' : 'ipv4';
}

/** Link-local addresses, their NAT64 form, and the one metadata address that clouds keep outside those ranges. */
export const isLinkLocal = addresses('169.254.0.0/16', 'fe80::/10', '64:ff9b::a9fe:0/112', 'fd00:ec2::254/128');

const isLoopbackAddress = addresses('127.0.0.0/8', '::1/128');

export function isLoopback(host: string): boolean {
  return host === '127.0.0.1' || host.toLowerCase() === 'localhost' || isLoopbackAddress(host);
}

/** Why the service will not call this URL, or undefined when it will. */
export function urlFault(text: string, allowInsecure = false): string | undefined {
  if (!URL.canParse(text)) return 'is not a URL';
  const url = new URL(text);
  if (url.protocol !== 'http:' && url.protocol !== 'https:') return 'must start with http:// or https://';
  if (url.username || url.password) return 'must not hold credentials; calls are signed instead';
  if (isLinkLocal(url.hostname)) return 'is a link-local address, which the service never calls';
  if (url.protocol === 'http:' && !isLoopback(url.hostname) && !allowInsecure) {
    return 'is off loopback, so it must be https unless you set allowInsecure';
  }
  return undefined;
}
