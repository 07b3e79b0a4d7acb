/** Supplies the bearer token of each request to a server. */
export interface TokenSource {
  token(): Promise<string | undefined>;
  /** Told of a 401 or 403. True sends the request once more; a failure replaces the answer. */
  onRefused?(refusal: Response, token: string | undefined): Promise<boolean>;
}

export interface StdioEndpoint {
  transport: 'stdio';
  /** An absolute executable. */
  command: string;
  arguments: string[];
  /** The home folder when absent. */
  cwd?: string;
  /** Added to the minimal environment. */
  environment: Record<string, string>;
  /** Values to redact from all that the server says. */
  secrets: string[];
}

export interface HttpEndpoint {
  transport: 'streamable_http' | 'sse';
  url: string;
  /** Sent to the origin of `url` alone. */
  headers: Record<string, string>;
  /** Refuses loopback, private and link-local addresses, in OAuth discovery too. */
  publicOnly: boolean;
  /** The access tokens that it supplies are redacted without being listed in `secrets`. */
  authProvider?: TokenSource;
  /** Values to redact from all that the server says. */
  secrets: string[];
}

/** A way to reach a server, with every setting and secret filled in. */
export type Endpoint = StdioEndpoint | HttpEndpoint;
