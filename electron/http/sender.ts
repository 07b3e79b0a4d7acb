import type { IncomingHttpHeaders } from 'node:http';
import { isIPv4 } from 'node:net';

const IPV6_GROUPS = 8;

/** One subscriber has a whole /64, so its addresses count as one. */
function ipv6Network(address: string): string | undefined {
  const canonical = URL.parse(`http://[${address}]`)?.hostname.slice(1, -1);
  if (canonical === undefined) return undefined;
  const [head = [], tail = []] = canonical.split('::').map((part) => part.match(/\w+/g) ?? []);
  const zeros = Array<string>(IPV6_GROUPS - head.length - tail.length).fill('0');
  return `${[...head, ...zeros, ...tail].slice(0, IPV6_GROUPS / 2).join(':')}::/64`;
}

/** Some proxies write `192.0.2.1:50412` or `[2001:db8::5]:50412`. */
function withoutPort(entry: string): string {
  const match = /^\[(.+)\](?::\d+)?$/.exec(entry) ?? /^([\d.]+):\d+$/.exec(entry);
  return match?.[1] ?? entry;
}

/** The network that the proxy saw. It writes the last entry; a sender can invent the others. */
export function senderOf(headers: IncomingHttpHeaders): string {
  const last =
    String(headers['x-forwarded-for'] ?? '')
      .split(',')
      .at(-1) ?? '';
  const address = withoutPort(last.trim()).replace(/^::ffff:(?=\d+\.)/i, '');
  return isIPv4(address) ? address : (ipv6Network(address) ?? 'unknown');
}
