import type { Duplex, Readable, Writable } from 'node:stream';
import { lineReader, writeBatched } from '#electron/mcp/lines.ts';
import { errorText, isId, LIST_STAMP, NOT_JSON, parseMessage, RPC } from '#electron/mcp/wire.ts';
import { TOO_LARGE } from '#electron/mcp/wire.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import type { Dial, Line } from './dialer.ts';
import { OpenRequests } from './requests.ts';

const LOOK_AGAIN_MS = 1000;
/** For the answers to what a script piped in before it closed the input. */
const LAST_ANSWERS_MS = 2000;
const STAMP = new RegExp(`"${LIST_STAMP}":"([\\w-]+)"`);
const NOT_A_MESSAGE = { code: RPC.invalidRequest, message: 'Send one JSON-RPC request a line.' };

export interface Host {
  input: Readable;
  output: Writable;
  /** For the host's log. */
  tell: (text: string) => void;
}

/**
 * Carries a host's messages to the service and back, across the service's restarts. Only whole
 * lines pass, so a service that dies in the middle of one cannot corrupt the host's stream.
 */
export class Bridge {
  readonly #host: Host;
  readonly #dial: Dial;
  readonly #requests = new OpenRequests();
  readonly #outcome = Promise.withResolvers<void>();
  #service: Duplex | undefined;
  #state: 'open' | 'closing' | 'closed' = 'open';
  #isDialling = false;
  #timer: NodeJS.Timeout | undefined;
  /** With these two, a new service knows all that the old one did of this session. */
  #initialized: Buffer | undefined;
  #stamp: string | undefined;

  constructor(host: Host, dial: Dial) {
    this.#host = host;
    this.#dial = dial;
  }

  /** Resolves when the host hangs up. Rejects if the service refuses this device for good. */
  run(): Promise<void> {
    const { input, output } = this.#host;
    const read = lineReader((line) => this.#fromHost(line), {
      bytes: LIMITS.mcpMessageBytes,
      onOverlong: (id) => this.#answer([errorText(id, TOO_LARGE)]),
    });
    input.on('data', read).on('error', () => this.#close());
    input.on('end', () => {
      read(Buffer.from('\n'));
      this.#state = 'closing';
      setTimeout(() => this.#close(), LAST_ANSWERS_MS).unref();
      this.#closeIfDone();
    });
    output.on('drain', () => this.#service?.resume()).on('error', () => this.#close());
    void this.#connect(true);
    return this.#outcome.promise;
  }

  #fromHost(line: Buffer): void {
    const text = line.toString();
    const message = parseMessage(text);
    if (!message) return text.trim() ? this.#answer([errorText(null, NOT_JSON)]) : undefined;
    const { id, method, params } = message;
    if (Array.isArray(message)) return this.#answer([errorText(null, NOT_A_MESSAGE)]);
    if (method === 'notifications/initialized') this.#initialized = line;
    if (method === 'notifications/cancelled') this.#requests.cancel(params?.requestId);
    // Arguments can be large, and are not needed again.
    const request = { id, method, params: { _meta: params?._meta } };
    if (isId(id) && method) this.#requests.add(request, line, this.#service !== undefined);

    if (this.#service) writeBatched(this.#service, line);
    else if (this.#requests.areAwaited) void this.#connect(true);
  }

  #fromService(line: Buffer): void {
    // An empty line only keeps a proxy's connection open.
    if (line.length === 1) return;
    const isAnswer = this.#requests.settle(line);
    if (!isAnswer) this.#stamp = STAMP.exec(line.toString())?.[1] ?? this.#stamp;
    writeBatched(this.#host.output, line);
    if (this.#host.output.writableNeedDrain) this.#service?.pause();
    this.#closeIfDone();
  }

  #answer(texts: string[]): void {
    for (const text of texts) writeBatched(this.#host.output, `${text}\n`);
    this.#closeIfDone();
  }

  /** A person who quit the app means it, so only a request starts the service again. */
  async #connect(mayStart: boolean): Promise<void> {
    if (this.#isDialling || this.#state === 'closed') return;
    clearTimeout(this.#timer);
    this.#isDialling = true;
    const line = await this.#dial({ mayStart, stamp: this.#stamp }).catch((error: Error) => error);
    this.#isDialling = false;
    if (!(line instanceof Error)) return this.#attach(line);

    const isPassing = line instanceof Refusal && line.code === 'unreachable';
    if (!isPassing) {
      this.#outcome.reject(line);
      this.#answer(this.#requests.refuse(line.message));
      return this.#close();
    }
    if (mayStart) {
      this.#host.tell(line.message);
      this.#answer(this.#requests.refuse(line.message));
    }
    if (this.#requests.areAwaited) return this.#connect(true);
    this.#timer = setTimeout(() => void this.#connect(false), LOOK_AGAIN_MS).unref();
  }

  #attach({ stream, stamp, notice }: Line): void {
    if (this.#state === 'closed') return void stream.destroy();
    if (notice) this.#host.tell(notice);
    this.#service = stream;
    this.#stamp = stamp;
    stream.on(
      'data',
      lineReader((line) => this.#fromService(line)),
    );
    stream.on('error', () => {}).on('end', () => stream.destroy());
    stream.on('close', () => {
      this.#service = undefined;
      this.#answer(this.#requests.interrupt());
      void this.#connect(false);
    });
    if (this.#initialized) writeBatched(stream, this.#initialized);
    for (const line of this.#requests.takeUnsent()) writeBatched(stream, line);
  }

  #closeIfDone(): void {
    if (this.#state === 'closing' && !this.#requests.areAwaited) this.#close();
  }

  #close(): void {
    this.#state = 'closed';
    clearTimeout(this.#timer);
    this.#service?.destroy();
    this.#host.input.destroy();
    this.#outcome.resolve();
  }
}
