/** Where a person is to sign in or give consent. `renderer/app/consent.ts` opens it. */
export interface ConsentRequest {
  url: string;
  /** A cookie for the page to set, by which the redirect is known to land in the same browser. */
  mark: { cookie: string; hostname: string } | null;
}
