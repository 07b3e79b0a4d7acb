import { hash } from 'node:crypto';
import type { Channel, Reply } from '#electron/dispatch/types.ts';
import { isObject } from '#electron/manifests/json.ts';
import type { RpcError } from '#shared/contract/calls.ts';
import { HTTP_STATUS } from '#shared/errors.ts';
import { callAnswer, greetingAnswer, listAnswer, listIn } from './answers.ts';
import { type DeviceTools, OK } from './device-tools.ts';
import { versionError } from './eras.ts';
import { ListWatch, subscriptionMeta } from './list-watch.ts';
import { callSearchTool, SEARCH_LIST } from './search.ts';
import { errorText, type Id, isId, type Message, notificationText } from './wire.ts';
import { resultText, RPC } from './wire.ts';

const MAX_OPEN_REQUESTS = 1000;

/** Where one message's replies go. */
export interface Outlet {
  notify: (text: string) => void;
  /** Comes last, and once. Null where nothing is to be answered. */
  answer: (text: string | null) => void;
}

export interface SessionOptions {
  tools: DeviceTools;
  search: boolean;
  /** The reply to `tools.list` just now. */
  list: Reply;
  /** The stamp of the list that the host knew before the service restarted. */
  known?: string;
}

/** One host's MCP connection, whatever carries it. It holds no rule: each request is dispatched. */
export class Session {
  readonly watch: ListWatch;
  readonly #tools: DeviceTools;
  readonly #search: boolean;
  readonly #open = new Map<AbortController, Message>();
  readonly #ending = new AbortController();

  constructor({ tools, search, list, known }: SessionOptions) {
    this.#tools = tools;
    this.#search = search;
    this.watch = new ListWatch(this.#stampOf(list), known);
  }

  get ended(): AbortSignal {
    return this.#ending.signal;
  }

  get hasCalls(): boolean {
    return [...this.#open.values()].some(({ method }) => method === 'tools/call');
  }

  /** Returns what cancels the message, if it is a request that is under way. */
  receive(message: Message, outlet: Outlet): AbortController | undefined {
    const { id, method, params } = message;
    if (isId(id) && typeof method === 'string') return this.#start(message, id, outlet);
    if (method === 'notifications/cancelled') this.#cancel(params?.requestId);
    const isNotification = id === undefined && typeof method === 'string';
    const isAnswer = isObject(message) && ('result' in message || 'error' in message);
    const fault = { code: RPC.invalidRequest, message: 'Send one JSON-RPC request at a time.' };
    outlet.answer(isNotification || isAnswer ? null : errorText(isId(id) ? id : null, fault));
    return undefined;
  }

  /** Looks at what a change in the catalogue means for this session. */
  async refresh(): Promise<void> {
    this.#tools.forgetOperation();
    const list = await this.#tools.read('tools.list');
    if (list.status === HTTP_STATUS.unauthenticated) this.end();
    else this.watch.update(this.#stampOf(list));
  }

  end(): void {
    this.#ending.abort();
    for (const request of this.#open.keys()) request.abort();
  }

  #start(request: Message, id: Id, outlet: Outlet): AbortController | undefined {
    const fault = versionError(request) ?? this.#crowding();
    if (fault) {
      outlet.answer(errorText(id, fault));
      return undefined;
    }
    const controller = new AbortController();
    const { signal } = controller;
    this.#open.set(controller, request);
    void this.#answer(request, outlet, signal)
      .catch(() => errorText(id, { code: RPC.internalError, message: 'Something went wrong.' }))
      .then((text) => {
        this.#open.delete(controller);
        outlet.answer(signal.aborted ? null : text);
      });
    return controller;
  }

  #crowding(): RpcError | undefined {
    if (this.#open.size < MAX_OPEN_REQUESTS) return undefined;
    const message = `A session may have ${MAX_OPEN_REQUESTS} requests open. Wait for some to end.`;
    return { code: RPC.invalidRequest, message };
  }

  #cancel(id: unknown): void {
    for (const [controller, request] of this.#open) if (request.id === id) controller.abort();
  }

  async #answer(request: Message, outlet: Outlet, signal: AbortSignal): Promise<string> {
    switch (request.method) {
      case 'tools/call':
        return callAnswer(request, await this.#call(request, outlet, signal));
      case 'tools/list':
        return listAnswer(request, this.#shown(await this.#tools.read('tools.list')));
      case 'initialize':
      case 'server/discover':
        return greetingAnswer(request, await this.#tools.read('tools.list'));
      case 'subscriptions/listen':
        return resultText(request, await this.#listen(request, outlet, signal));
      case 'ping':
        return resultText(request, '{}');
      default: {
        const message = 'Method not found. This gateway carries tools only.';
        return errorText(request.id ?? null, { code: RPC.methodNotFound, message });
      }
    }
  }

  #call({ params }: Message, outlet: Outlet, signal: AbortSignal): Promise<Reply> {
    const channel: Channel = { signal, session: this };
    const progressToken = params?._meta?.progressToken;
    if (isId(progressToken)) {
      channel.onProgress = (progress) =>
        outlet.notify(notificationText('progress', { ...progress, progressToken }));
    }
    const input = params?.arguments ?? undefined;
    if (this.#search) return callSearchTool(this.#tools, params?.name, input, channel);
    return this.#tools.call(params?.name, input, channel);
  }

  /** Stays open until it is cancelled, unless it asks for nothing that is ever sent. */
  async #listen({ id, params }: Message, outlet: Outlet, signal: AbortSignal): Promise<string> {
    const _meta = subscriptionMeta(id);
    const wantsTools = isObject(params?.notifications) && params.notifications.toolsListChanged;
    const notifications = wantsTools ? { toolsListChanged: true } : {};
    outlet.notify(notificationText('subscriptions/acknowledged', { notifications, _meta }));
    if (wantsTools) {
      const stop = this.watch.subscribe({ send: outlet.notify, id });
      await new Promise((resolve) => signal.addEventListener('abort', resolve));
      stop();
    }
    return JSON.stringify({ _meta });
  }

  #shown(list: Reply): Reply {
    return this.#search ? { status: OK, body: SEARCH_LIST } : list;
  }

  #stampOf(list: Reply): string {
    return hash('sha256', listIn(this.#shown(list)), 'base64url').slice(0, 16);
  }
}
