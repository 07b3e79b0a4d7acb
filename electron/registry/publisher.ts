import { parse } from 'tldts';
import type { CommunityServer } from '#shared/contract/registry.ts';
import type { Remote } from './entry.ts';
import { PLACEHOLDER } from './inputs.ts';

/** They publish other people's servers under their own name, and are no public suffixes. */
const SHARED_HOSTS = new Set([
  'alpic.live',
  'apify.actor',
  'fastmcp.app',
  'glama.ai',
  'klavis.ai',
  'mcpize.run',
  'run.tools',
  'smithery.ai',
]);

/** No namespace holds an underscore, so a variable cannot complete the publisher's domain. */
const ANY_VALUE = 'x_x';

const WITH_HOSTING_SUFFIXES = { allowPrivateDomains: true };

function isShared(host: string): boolean {
  const { domain, isPrivate } = parse(host, WITH_HOSTING_SUFFIXES);
  return domain === null || isPrivate === true || SHARED_HOSTS.has(domain);
}

function liesWithin(domain: string, { url }: Remote): boolean {
  const address = URL.parse(url.replace(PLACEHOLDER, ANY_VALUE));
  if (address?.protocol !== 'https:') return false;
  const host = address.hostname;
  return (host === domain || host.endsWith(`.${domain}`)) && !isShared(host);
}

/** A publisher has proved control of its namespace: a domain in reverse, or a GitHub account. */
export function publisherOf(
  name: string,
  remotes: Remote[],
): Pick<CommunityServer, 'publisher' | 'domain' | 'verified'> {
  const namespace = name.slice(0, name.indexOf('/')).toLowerCase();
  const [, account] = /^io\.github\.(.+)/.exec(namespace) ?? [];
  if (account) return { publisher: account, domain: null, verified: false };

  const domain = namespace.split('.').toReversed().join('.');
  const publisher = parse(domain, WITH_HOSTING_SUFFIXES).domainWithoutSuffix ?? namespace;
  const servesItself = remotes.length > 0 && remotes.every((remote) => liesWithin(domain, remote));
  return { publisher, domain, verified: servesItself && !isShared(domain) };
}
