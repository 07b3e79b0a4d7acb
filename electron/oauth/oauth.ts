import type { ConnectionRow } from '#electron/catalogue/connection-rows.ts';
import type { Parts } from '#electron/parts.ts';
import type { HttpEndpoint } from '#electron/upstream/endpoint.ts';

/** The OAuth side of connections whose manifest asks for it. */
export class OAuth {
  readonly parts: Parts;

  constructor(parts: Parts) {
    this.parts = parts;
  }

  /** Supplies and refreshes the connection's token. Undefined until someone has signed in. */
  providerFor(_connection: ConnectionRow): Promise<HttpEndpoint['authProvider']> {
    return Promise.resolve(undefined);
  }
}
