import { useSyncExternalStore } from 'react';
import { type Section, SECTIONS } from '#shared/sections.ts';

export interface Route {
  /** Null when the address names no section. */
  section: Section | null;
  item: string | null;
  params: URLSearchParams;
}

type Params = Record<string, string>;

/** The `href` of a section, or of one item in it: `#/connections/ID?scope=personal`. */
export function link(section: Section, item?: string | null, params?: Params): string {
  const path = item ? `#/${section}/${encodeURIComponent(item)}` : `#/${section}`;
  const query = new URLSearchParams(params).toString();
  return query ? `${path}?${query}` : path;
}

export function go(section: Section, item?: string | null, params?: Params): void {
  location.hash = link(section, item, params);
}

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

function subscribe(onChange: () => void): () => void {
  window.addEventListener('hashchange', onChange);
  return () => window.removeEventListener('hashchange', onChange);
}

export function useHash(): string {
  return useSyncExternalStore(subscribe, () => location.hash.slice(1));
}

export function useRoute(): Route {
  const [path = '', query] = useHash().split('?');
  const [, name, item] = path.split('/');
  return {
    section: SECTIONS.find((section) => section === name) ?? null,
    item: item ? decode(item) : null,
    params: new URLSearchParams(query),
  };
}
