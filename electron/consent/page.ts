import type { ServerResponse } from 'node:http';

const STYLE = `:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
  main { max-width: 26rem; margin: 22vh auto 0; padding: 0 1.5rem; overflow-wrap: anywhere }
  h1 { font-size: 1.25rem; margin: 0 0 0.25rem }`;

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The page that a redirect ends on. Its address holds a code, so it loads and links to nothing. */
export function showPage(
  response: ServerResponse,
  status: number,
  title: string,
  text: string,
): void {
  response.writeHead(status, {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy':
      "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
    'cache-control': 'no-store',
    'referrer-policy': 'no-referrer',
    'x-content-type-options': 'nosniff',
    connection: 'close',
  });
  response.end(`<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Brain Catalogue</title>
<style>${STYLE}</style>
<main><h1>${escaped(title)}</h1><p>${escaped(text)}</p></main>
</html>`);
}
