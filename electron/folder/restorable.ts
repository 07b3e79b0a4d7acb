import { finishRestore } from '#electron/backup/swap.ts';
import { clearTransfers } from '#electron/backup/transfers.ts';
import type { ChangeListener } from '#electron/dispatch/changes.ts';
import { asRefusal } from '#electron/dispatch/dispatch.ts';
import { refusalReply } from '#electron/dispatch/reply.ts';
import type { Dispatch } from '#electron/dispatch/types.ts';
import type { Log } from '#electron/log.ts';
import { createMcpEndpoint, type McpEndpoint } from '#electron/mcp/endpoint.ts';
import { openService, type Service, type ServiceOptions } from '#electron/service.ts';
import { Refusal } from '#shared/errors.ts';

type Options = ServiceOptions & { home: string; log: Log };

function openAfterRestore(options: Options): Service {
  finishRestore(options.home);
  clearTransfers(options.home);
  return openService(options);
}

/**
 * The service of a folder's owner. After a restore it closes, swaps the catalogue and opens again,
 * so that no key, server or cache outlives its data. Listeners and the window stay as they are.
 */
export class RestorableService implements Service {
  readonly operatorToken: string;
  readonly #options: Options;
  readonly #listeners = new Map<ChangeListener, () => void>();
  #service: Service;
  #endpoint: McpEndpoint;
  #reopening?: Promise<void>;
  #failure?: Refusal;
  #worksInBackground = false;

  constructor(options: Options) {
    this.#service = openAfterRestore(options);
    this.operatorToken = this.#service.operatorToken;
    this.#options = { ...options, operatorToken: this.operatorToken };
    this.#endpoint = createMcpEndpoint(this);
  }

  readonly mcp: McpEndpoint = {
    onRequest: (...request) => this.#endpoint.onRequest(...request),
    onUpgrade: (...request) => this.#endpoint.onUpgrade(...request),
    close: () => this.#endpoint.close(),
  };

  readonly dispatch: Dispatch = async (credentials, method, input, channel) => {
    if (this.#reopening) await this.#reopening;
    if (this.#failure) return refusalReply(this.#failure);
    const reply = await this.#service.dispatch(credentials, method, input, channel);
    if (method !== 'backup.restore' || reply.status !== 200) return reply;
    await (this.#reopening ??= this.#reopen().finally(() => (this.#reopening = undefined)));
    return this.#failure ? refusalReply(this.#failure) : reply;
  };

  readonly onChange = (listener: ChangeListener): (() => void) => {
    this.#listeners.set(listener, this.#service.onChange(listener));
    return () => {
      this.#listeners.get(listener)?.();
      this.#listeners.delete(listener);
    };
  };

  readonly onCallback: Service['onCallback'] = (...exchange) =>
    this.#service.onCallback(...exchange);

  setupToken(): string | null {
    return this.#service.setupToken();
  }

  startBackgroundWork(): void {
    this.#worksInBackground = true;
    this.#service.startBackgroundWork();
  }

  windDown(): void {
    this.#service.windDown();
  }

  async close(): Promise<void> {
    await this.#reopening;
    if (!this.#failure) await this.#service.close();
    clearTransfers(this.#options.home);
  }

  async #reopen(): Promise<void> {
    try {
      // Hosts connect again, as they do after a restart.
      await this.#endpoint.close();
      await this.#service.close();
      this.#service = openAfterRestore(this.#options);
      for (const listener of this.#listeners.keys()) this.onChange(listener);
      this.#endpoint = createMcpEndpoint(this);
      if (this.#worksInBackground) this.#service.startBackgroundWork();
      for (const listener of this.#listeners.keys()) listener('catalogue');
    } catch (error) {
      const { message } = asRefusal(error, 'restoring a backup', this.#options.log);
      this.#failure = new Refusal(
        'internal',
        `The restore was interrupted, and finishes when Brain Catalogue next starts. ${message}`,
      );
    }
  }
}
