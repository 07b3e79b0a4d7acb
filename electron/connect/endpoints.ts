import type { OAuth } from '#electron/oauth/oauth.ts';
import type { Parts } from '#electron/parts.ts';

/** Turns a connection, with its settings and secrets, into a way to reach its server. */
export class Endpoints {
  readonly parts: Parts;
  readonly oauth: OAuth;

  constructor(parts: Parts, oauth: OAuth) {
    this.parts = parts;
    this.oauth = oauth;
  }
}
