export interface Upstream {
  close(): Promise<void>;
}

export function createUpstream(): Upstream {
  return { close: () => Promise.resolve() };
}
