/** What a host asks for in the query of `/mcp`. */
export interface Selection {
  /** Passed on unread: the contract says what a toolset is, and checks it. */
  toolset: Record<string, unknown>;
  search: boolean;
}

const OFF = ['false', '0'];

/** `profile` may be repeated. */
export function readSelection(query: string): Selection {
  const parameters = new URLSearchParams(query);
  const { profile, search, ...rest } = Object.fromEntries(parameters);
  return {
    toolset: profile === undefined ? rest : { ...rest, profiles: parameters.getAll('profile') },
    search: search !== undefined && !OFF.includes(search),
  };
}
