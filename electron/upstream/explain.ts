import { stripVTControlCharacters } from 'node:util';
import { member } from '#electron/manifests/json.ts';
import type { RpcError } from '#shared/contract/calls.ts';
import { UpstreamFailure } from './failure.ts';
import { type Redactor, redactUrls } from './redact.ts';

const QUOTED_CHARACTERS = 500;
const CERTIFICATE = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY|INVALID_CA/;
const AUTH_ERROR =
  /^(?:Unauthorized|InsufficientScope|OAuth\w*|RegistrationRejected|IssuerMismatch|AuthorizationServerMismatch|InsecureTokenEndpoint)Error$/;

/** Makes a server's own words fit for a message or a terminal. */
export function sanitise(text: string, redactor: Redactor): string {
  // Twice: a secret may hold a control character, or be broken up by one.
  const plain = stripVTControlCharacters(redactor.text(text)).replace(/(?![\n\t])\p{Cc}/gu, '');
  return redactUrls(redactor.text(plain)).trim();
}

export function quote(text: string, redactor: Redactor): string {
  // Cut after redacting, or half a secret would be left.
  const line = sanitise(text, redactor).replace(/\s+/g, ' ');
  return line.length > QUOTED_CHARACTERS ? `${line.slice(0, QUOTED_CHARACTERS)}…` : line;
}

/** Turns an error of the SDK, or of the layers under it, into a cause that a person can act on. */
export function explain(error: unknown, redactor: Redactor): UpstreamFailure {
  const chain = causesOf(error);
  const known = chain.find((cause) => cause instanceof UpstreamFailure);
  if (known) {
    return new UpstreamFailure(known.fault, redactor.text(known.message), known);
  }
  const [outer = new Error('unknown error')] = chain;
  const status = statusOf(outer);
  if (status !== undefined) return statusFailure(status);
  if (chain.some(({ name }) => AUTH_ERROR.test(name))) {
    const message = `Signing in to the server failed (${quote(outer.message, redactor)}). Sign in again.`;
    return new UpstreamFailure('unauthorized', message, { unsent: true });
  }
  const code = member(outer, 'code');
  if (typeof code === 'number' && code < 0) {
    return rpcFailure({ code, message: outer.message }, redactor);
  }
  if (chain.some((cause) => member(cause, 'syscall') || member(cause, 'socket'))) {
    return new UpstreamFailure('closed', 'The connection to the server broke.');
  }
  const message = `That is not an MCP server, or not a working one (${quote(outer.message, redactor)}). Check the address or the command.`;
  return new UpstreamFailure('not_mcp', message);
}

export function rpcFailure(error: RpcError, redactor: Redactor): UpstreamFailure {
  const message = `The server answered with an error: ${quote(error.message, redactor)}`;
  return new UpstreamFailure('server_error', message, { rpcError: redactor.json(error) });
}

/** Why a request got no HTTP answer at all. */
export function networkFailure(error: unknown, { host }: URL): UpstreamFailure {
  const chain = causesOf(error);
  const known = chain.find((cause) => cause instanceof UpstreamFailure);
  if (known) return known;
  const codes = chain.map((cause) => (cause as NodeJS.ErrnoException).code);
  const code = codes.findLast((found) => typeof found === 'string') ?? 'no reason given';
  const unsent = { unsent: true };
  if (CERTIFICATE.test(code)) {
    const message = `The certificate of ${host} was refused (${code}). Check the address, or add its authority to the system’s trusted certificates.`;
    return new UpstreamFailure('certificate', message, unsent);
  }
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') {
    const message = `The name ${host} was not found. Check the address and the network.`;
    return new UpstreamFailure('no_connection', message, unsent);
  }
  if (code === 'ECONNREFUSED') {
    const message = `The connection to ${host} was refused. Check the address, and that the server is running.`;
    return new UpstreamFailure('no_connection', message, unsent);
  }
  // `fetch` dials no port of the Fetch standard's block list, and gives no code for that.
  if (chain.some(({ message }) => message === 'bad port')) {
    const message = `The port of ${host} belongs to another protocol, so it is never dialled. Serve on another port.`;
    return new UpstreamFailure('no_connection', message, unsent);
  }
  const message = `The connection to ${host} failed (${code}). Check the address, the network and any proxy.`;
  return new UpstreamFailure('no_connection', message);
}

function causesOf(error: unknown): Error[] {
  const chain: Error[] = [];
  for (let cause = error; cause instanceof Error && !chain.includes(cause); cause = cause.cause) {
    chain.push(cause);
  }
  return chain;
}

/** The SDK's transports each report an HTTP status in their own way. */
function statusOf(error: Error): number | undefined {
  const inMessage = /^Error POSTing to endpoint \(HTTP (\d+)\)/.exec(error.message)?.[1];
  const status = error.name === 'SdkHttpError' && member(member(error, 'data'), 'status');
  const found = Number(status || inMessage || (member(error, 'event') && member(error, 'code')));
  return found >= 300 ? found : undefined;
}

function statusFailure(status: number): UpstreamFailure {
  const particulars = { status, unsent: status < 500 };
  if (status === 401 || status === 403) {
    const message = `The server wants credentials, or refused those it was given (HTTP ${status}). Enter valid ones or, if it uses OAuth, sign in.`;
    return new UpstreamFailure('unauthorized', message, particulars);
  }
  if (status < 400) {
    const message = `The server redirected elsewhere (HTTP ${status}). Use its final address.`;
    return new UpstreamFailure('redirected', message, particulars);
  }
  if (status === 413) {
    const message = 'The server refused the request as too large (HTTP 413). Send less.';
    return new UpstreamFailure('too_large', message, particulars);
  }
  if (status >= 500 || status === 429) {
    const message = `The server is failing or busy (HTTP ${status}). Try again later.`;
    return new UpstreamFailure('server_error', message, particulars);
  }
  const message = `No MCP server answered at that address (HTTP ${status}). Check its path, which often ends in /mcp or /sse, and the transport.`;
  return new UpstreamFailure('not_mcp', message, particulars);
}
