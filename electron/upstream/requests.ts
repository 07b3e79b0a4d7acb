import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import { isObject } from '#electron/manifests/json.ts';
import type { Progress } from '#shared/contract/calls.ts';
import type { JsonObject } from '#shared/manifest.ts';
import { explain, rpcFailure } from './explain.ts';
import { cancelled, closed, timedOut, UpstreamFailure } from './failure.ts';
import type { Redactor } from './redact.ts';

/** Clear of the few ids that the SDK's client uses on the same transport. */
const FIRST_ID = 1000;

export interface RequestOptions {
  /** For the whole request; progress does not extend it. */
  timeoutMs: number;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  headers?: Record<string, string>;
}

interface Pending {
  method: string;
  resolve: (result: JsonObject) => void;
  reject: (failure: UpstreamFailure) => void;
  onProgress: RequestOptions['onProgress'];
  release: () => void;
}

/**
 * Sends requests straight over a connected transport. The SDK's client would refuse a whole list
 * for one bad tool, refuse results that it does not know, and may send a call twice.
 */
export class Requests {
  readonly #transport: Transport;
  readonly #envelope: JsonObject | undefined;
  readonly #redactor: Redactor;
  readonly #pending = new Map<unknown, Pending>();
  #nextId = FIRST_ID;
  #isClosed = false;

  constructor(transport: Transport, envelope: JsonObject | undefined, redactor: Redactor) {
    this.#transport = transport;
    this.#envelope = envelope;
    this.#redactor = redactor;
  }

  send(method: string, params: JsonObject, options: RequestOptions): Promise<JsonObject> {
    const { signal, timeoutMs, onProgress, headers } = options;
    if (this.#isClosed) return Promise.reject(closed(true));
    if (signal?.aborted) return Promise.reject(cancelled(true));

    return new Promise((resolve, reject) => {
      const id = this.#nextId++;
      const stream = this.#transport.hasPerRequestStream ? new AbortController() : undefined;
      const onAbort = (): void => this.#cancel(id, cancelled(), stream);
      const timer = setTimeout(() => this.#cancel(id, timedOut(timeoutMs), stream), timeoutMs);
      const release = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', onAbort);
      };
      signal?.addEventListener('abort', onAbort);
      this.#pending.set(id, { method, resolve, reject, onProgress, release });

      const _meta = onProgress ? { ...this.#envelope, progressToken: id } : this.#envelope;
      const request = { jsonrpc: '2.0' as const, id, method, params: { ...params, _meta } };
      const delivery = stream && {
        headers,
        requestSignal: stream.signal,
        onRequestStreamEnd: () => this.#take(id)?.reject(closed()),
      };
      this.#transport
        .send(request, delivery)
        .catch((error: unknown) => this.#take(id)?.reject(explain(error, this.#redactor)));
    });
  }

  /** Says whether the message belonged to one of these requests. */
  receive(message: JSONRPCMessage): boolean {
    const { id, method, params, result, error } = message as JsonObject;
    if (method === 'notifications/progress' && isObject(params)) {
      this.#progress(params);
      return true;
    }
    const pending = method === undefined ? this.#take(Number(id)) : undefined;
    if (!pending) return false;
    try {
      if (isObject(error)) {
        const answer = { ...error, code: Number(error.code), message: String(error.message) };
        pending.reject(rpcFailure(answer, this.#redactor));
      } else if (pending.method === 'tools/list') {
        pending.resolve(this.#redactor.listing(completed(result)));
      } else {
        pending.resolve(this.#redactor.json(completed(result)));
      }
    } catch (fault) {
      pending.reject(explain(fault, this.#redactor));
    }
    return true;
  }

  close(failure: UpstreamFailure): void {
    this.#isClosed = true;
    for (const id of this.#pending.keys()) this.#take(id)?.reject(failure);
  }

  #progress({ progressToken, progress, total, message }: JsonObject): void {
    if (typeof progress !== 'number') return;
    this.#pending.get(progressToken)?.onProgress?.({
      progress,
      ...(typeof total === 'number' && { total }),
      ...(typeof message === 'string' && { message: this.#redactor.text(message) }),
    });
  }

  #take(id: unknown): Pending | undefined {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    pending?.release();
    return pending;
  }

  #cancel(requestId: number, failure: UpstreamFailure, stream?: AbortController): void {
    this.#take(requestId)?.reject(failure);
    stream?.abort();
    // From 2026 on, closing a request's own stream is its cancellation.
    if (stream && this.#envelope) return;
    const params = { requestId, _meta: this.#envelope };
    this.#transport
      .send({ jsonrpc: '2.0', method: 'notifications/cancelled', params })
      .catch(() => {});
  }
}

function completed(result: unknown): JsonObject {
  if (!isObject(result)) throw new Error('its answer holds no result');
  if (result.resultType === undefined) return result;
  const { resultType, ...rest } = result;
  if (resultType === 'complete') return rest;
  const message =
    'The server asked for further input, which cannot be passed on. Give the tool all that it needs in its arguments.';
  throw new UpstreamFailure('server_error', message);
}
