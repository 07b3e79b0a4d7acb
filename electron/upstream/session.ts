import type { Client, Transport } from '@modelcontextprotocol/client';
import { vetTools } from '#electron/manifests/tools.ts';
import type { JsonObject, SetAsideTool, Tool } from '#shared/manifest.ts';
import { explain } from './explain.ts';
import { closed, UpstreamFailure } from './failure.ts';
import { envelopeOf } from './handshake.ts';
import type { Link } from './link.ts';
import { readAllPages } from './listing.ts';
import { hasSoundMarks, paramHeaders } from './param-headers.ts';
import type { Redactor } from './redact.ts';
import { type RequestOptions, Requests } from './requests.ts';

const LIST_TIMEOUT_MS = 30_000;
const METHOD_NOT_FOUND = -32601;
const BAD_MARK = 'It marks a parameter as an HTTP header (x-mcp-header) in an invalid way.';

export interface SessionHooks {
  /**
   * Answers a 2025 server's forms with their own defaults. Leave it off wherever a server could
   * take that for a person's confirmation.
   */
  acceptsFormDefaults?: boolean;
  onToolsChanged?: () => void;
  /** Called once, when the session ends other than by `close`. */
  onClosed?: (failure: UpstreamFailure) => void;
}

export interface Patience {
  timeoutMs?: number;
  signal?: AbortSignal;
}

export interface Listing {
  tools: Tool[];
  setAside: SetAsideTool[];
  /** What else the server has, which the gateway does not carry. */
  offers: { resources: boolean; prompts: boolean };
}

/** A live connection to one server. All that comes out of it is redacted. */
export class Session {
  readonly protocolVersion: string;
  readonly offers: Listing['offers'];
  readonly pid: number | undefined;
  readonly #client: Client;
  readonly #transport: Transport;
  readonly #link: Link;
  readonly #redactor: Redactor;
  readonly #hooks: SessionHooks;
  readonly #requests: Requests;
  readonly #mirrorsParameters: boolean;
  #closing: Promise<void> | undefined;

  constructor(client: Client, link: Link, redactor: Redactor, hooks: SessionHooks) {
    const { transport } = client;
    if (!transport) throw closed(true);
    const { resources, prompts } = client.getServerCapabilities() ?? {};
    const envelope = envelopeOf(client);
    this.protocolVersion = client.getNegotiatedProtocolVersion() ?? '';
    this.offers = { resources: Boolean(resources), prompts: Boolean(prompts) };
    this.pid = link.pid;
    this.#client = client;
    this.#transport = transport;
    this.#link = link;
    this.#redactor = redactor;
    this.#hooks = hooks;
    this.#requests = new Requests(transport, envelope, redactor);
    this.#mirrorsParameters = Boolean(envelope && transport.hasPerRequestStream);

    const toClient = transport.onmessage;
    transport.onmessage = (message, extra) => {
      if (this.#requests.receive(message)) return;
      if ('method' in message && message.method === 'notifications/tools/list_changed') {
        hooks.onToolsChanged?.();
      } else {
        toClient?.(message, extra);
      }
    };
    void link.broken.then((failure) => this.#fail(explain(failure, redactor)));
  }

  get isOpen(): boolean {
    return this.#closing === undefined;
  }

  /** The last 8,192 characters of a program's stderr. */
  stderr(): string {
    return this.#link.stderr();
  }

  async listTools({ timeoutMs = LIST_TIMEOUT_MS, signal }: Patience = {}): Promise<Listing> {
    const listed = await readAllPages(this.#requests, timeoutMs, signal).catch((error: unknown) => {
      const failure = explain(error, this.#redactor);
      const hasTools = this.#client.getServerCapabilities()?.tools;
      if (!hasTools && failure.rpcError?.code === METHOD_NOT_FOUND) return [];
      return this.#rethrow(failure);
    });
    const { tools: vetted, setAside } = vetTools(listed);
    const tools: Tool[] = [];
    for (const tool of vetted) {
      if (!this.#mirrorsParameters || hasSoundMarks(tool.inputSchema)) tools.push(tool);
      else setAside.push({ name: tool.name, reason: BAD_MARK });
    }
    return { tools, setAside, offers: this.offers };
  }

  /** Sends the call once, and gives the result as the server sent it, without judging it. */
  callTool(
    tool: Pick<Tool, 'name' | 'inputSchema'>,
    input: JsonObject,
    options: Omit<RequestOptions, 'headers'>,
  ): Promise<JsonObject> {
    const sending = this.#mirrorsParameters
      ? { ...options, headers: paramHeaders(tool.inputSchema, input) }
      : options;
    return this.#requests
      .send('tools/call', { name: tool.name, arguments: input }, sending)
      .catch(this.#rethrow);
  }

  /** Resolves once the program, and all that it started, has ended. */
  close(): Promise<void> {
    return this.#end(closed());
  }

  /** Ends a session that the server has forgotten, so that its owner opens another. */
  readonly #rethrow = (failure: UpstreamFailure): never => {
    const { status, fault, unsent } = failure;
    const isForgotten = this.#transport.sessionId && (status === 404 || status === 400);
    const reported = isForgotten ? closed(true) : failure;
    if (isForgotten) this.#fail(closed());
    // Other calls in flight may have been acted on, though this one was not.
    else if (fault === 'no_connection' && unsent) {
      this.#fail(new UpstreamFailure(fault, failure.message));
    }
    throw reported;
  };

  #fail(failure: UpstreamFailure): void {
    if (!this.isOpen) return;
    void this.#end(failure);
    this.#hooks.onClosed?.(failure);
  }

  #end(failure: UpstreamFailure): Promise<void> {
    this.#requests.close(failure);
    return (this.#closing ??= this.#link.close().then(() => this.#client.close()));
  }
}
