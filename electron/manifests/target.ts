import { isLoopback } from '#shared/loopback.ts';
import type { Problem, Transport } from '#shared/manifest.ts';
import { isQueryCredential, looksLikeSecret } from './secrets.ts';

const TARGET_CHARACTERS = 2048;
const HOLDS_SECRET = 'looks like it holds a credential; remove that, and enter it as a secret';

/** Checks a connection's target: an address for HTTP, and only a label for stdio. */
export function checkTarget(transport: Transport, target: string): Problem[] {
  const faults = transport === 'stdio' ? labelFaults(target) : addressFaults(target);
  return faults.map((message) => ({ path: '$.target', message }));
}

function labelFaults(label: string): string[] {
  if (label.length > TARGET_CHARACTERS) {
    return [`is longer than the limit of ${TARGET_CHARACTERS} characters`];
  }
  if (/\p{Cc}/u.test(label)) return ['must not hold line breaks or control characters'];
  return looksLikeSecret(label) ? [HOLDS_SECRET] : [];
}

export function addressFaults(address: string): string[] {
  // The URL parser forgives spaces, backslashes and missing slashes, which could disguise a host.
  const url = /^https?:\/\/(?!\/)[^\s\\\p{C}]+$/iu.test(address) ? URL.parse(address) : null;
  if (!url) return ['must be a full address without spaces, such as https://example.com/mcp'];

  const faults = labelFaults(address);
  if (faults.length === 0 && holdsEncodedSecret(url)) faults.push(HOLDS_SECRET);
  if (url.protocol === 'http:' && !isLoopback(url)) {
    faults.push('must use https, unless its host is localhost, 127.0.0.1 or [::1]');
  }
  if (/^[^/]*\/\/[^/?#]*@/.test(address)) faults.push('must not hold a user name or password');
  if (address.includes('#')) faults.push('must not have a fragment (#)');
  return faults;
}

function holdsEncodedSecret(url: URL): boolean {
  return [...url.searchParams].some(
    ([name, value]) => isQueryCredential(name, value) || looksLikeSecret(value),
  );
}
