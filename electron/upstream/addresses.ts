import type { LookupAddress } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { UpstreamFailure } from './failure.ts';

/** Gives the IP addresses of a host name. */
export type Resolver = (hostname: string) => Promise<string[]>;

const GLOBAL_UNICAST = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');

export function isPublicAddress(text: string): boolean {
  const address = ipaddr.process(text);
  if (address.kind() === 'ipv4') return address.range() === 'unicast';
  // On an IPv6-only network, this is how every IPv4 server is reached.
  if (address.match(NAT64)) return isPublicAddress(address.toByteArray().slice(12).join('.'));
  return address.match(GLOBAL_UNICAST) && address.range() === 'unicast';
}

export function requirePublic(host: string, addresses: string[]): void {
  if (addresses.every(isPublicAddress)) return;
  const message = `${host} is a loopback, private or link-local address. Only the installation owner may connect to one.`;
  throw new UpstreamFailure('private_address', message, { unsent: true });
}

/** Checks the very addresses that are dialled, so that a name cannot change after its check. */
export function guardedLookup(resolver: Resolver, publicOnly: boolean): LookupFunction {
  async function resolve(hostname: string): Promise<[LookupAddress, ...LookupAddress[]]> {
    const addresses = await resolver(hostname);
    if (publicOnly) requirePublic(hostname, addresses);
    const [first, ...others] = addresses.map((address) => ({ address, family: isIP(address) }));
    if (!first) throw Object.assign(new Error('No address'), { code: 'ENOTFOUND' });
    return [first, ...others];
  }

  return (hostname, { all }, callback) => {
    resolve(hostname).then(
      (found) => (all ? callback(null, found) : callback(null, found[0].address, found[0].family)),
      (error: Error) => callback(error, []),
    );
  };
}
