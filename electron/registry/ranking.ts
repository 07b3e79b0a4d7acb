import type { CommunityServer } from '#shared/contract/registry.ts';

export const MOST_RESULTS = 20;
const MOST_WORDS = 12;

/** What every GitHub namespace starts with says nothing about a server. */
const GITHUB_NAMESPACE = /\bio\.github\./g;

function wordsOf(text: string): string[] {
  const bare = text.normalize('NFD').replace(/[\u0300-\u036F]/g, '');
  const lower = bare.normalize('NFC').toLowerCase().replace(GITHUB_NAMESPACE, '');
  return lower.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Letters and digits only, so that nothing typed is ever syntax. */
export function queryWords(text: string): string[] {
  const words = [...new Set(wordsOf(text))];
  // "Notion MCP server" asks for Notion, whether or not its entry holds the other two words.
  const telling = words.filter((word) => word !== 'mcp' && word !== 'server');
  return (telling.length > 0 ? telling : words).slice(0, MOST_WORDS);
}

/** What either index searches, most telling first. */
export function searchable(server: CommunityServer): Record<'publisher' | 'name' | 'rest', string> {
  const { publisher, name, title, description, domain } = server;
  const ownName = name.slice(name.indexOf('/') + 1);
  return { publisher, name: `${ownName} ${title}`, rest: `${description} ${domain ?? ''}` };
}

/** Each sign outweighs all those after it. */
function scoreOf(server: CommunityServer, text: string, words: string[]): number {
  const named = wordsOf(searchable(server).name);
  const publisher = server.publisher.replaceAll('-', '');
  const signs = [
    server.name === text,
    !server.deprecated,
    words.includes(publisher) || words.join('') === publisher,
    server.verified && publisher.startsWith(words.join('')),
    words.every((word) => named.includes(word)),
    publisher.startsWith(words.join('')),
    words.every((word) => named.some((own) => own.startsWith(word))),
    server.verified,
  ];
  return signs.reduce((score, holds) => score * 2 + Number(holds), 0);
}

/** A vendor's own server first, and deprecated ones last. Ties keep the index's order. */
export function rank(candidates: CommunityServer[], text: string): CommunityServer[] {
  const words = queryWords(text);
  return candidates
    .map((server) => ({ server, score: scoreOf(server, text, words) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_RESULTS)
    .map(({ server }) => server);
}
