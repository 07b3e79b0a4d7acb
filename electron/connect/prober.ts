import type { Parts } from '#electron/parts.ts';
import type { Endpoints } from './endpoints.ts';

export class Prober {
  readonly parts: Parts;
  readonly endpoints: Endpoints;

  constructor(parts: Parts, endpoints: Endpoints) {
    this.parts = parts;
    this.endpoints = endpoints;
  }

  /** Lists a connection's tools, and records its health and drift. A bad server is no error. */
  probe(_connectionId: string): Promise<void> {
    return Promise.resolve();
  }
}
