import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { type Announcement, findRunning } from '#electron/folder/announcement.ts';
import { sendOverSocket } from '#electron/http/socket-client.ts';
import { CATALOGUE_FILE } from '#electron/store/files.ts';
import { NO_REGISTRY } from '#fixtures/no-registry.ts';
import { type Client, createClient } from '#shared/client.ts';

export const BRAINCAT = join(import.meta.dirname, '../bin/braincat.js');
export const OWNER = { username: 'owner', password: 'only for the benchmark' };

export interface Serving extends Announcement {
  owner: Client;
}

/** A scratch data folder, served by the built CLI as it would be for a user. */
export class BenchFolder implements AsyncDisposable {
  readonly home = mkdtempSync(join(tmpdir(), 'bc-'));
  readonly #env: Record<string, string>;
  #server?: ChildProcess;

  constructor(env: Record<string, string> = {}) {
    this.#env = env;
  }

  /** Does the first run, with the Brain `main`. */
  async init(): Promise<Serving> {
    const serving = await this.serve();
    const { username, password } = OWNER;
    await serving.owner('setup.run', { owner: username, password, brain: 'main' });
    return serving;
  }

  async serve(): Promise<Serving> {
    const server = spawn(process.execPath, [BRAINCAT, 'serve', '--port', '0'], {
      env: {
        ...process.env,
        BRAINCAT_HOME: this.home,
        BRAINCAT_KEYCHAIN: 'off',
        BRAINCAT_REGISTRY_URL: NO_REGISTRY,
        ...this.#env,
      },
      stdio: 'ignore',
    });
    this.#server = server;
    while (server.exitCode === null) {
      const running = await findRunning(this.home);
      if (running) {
        const owner = createClient(sendOverSocket(running.socket, running.operatorToken));
        return { ...running, owner };
      }
      await sleep(2);
    }
    throw new Error('"braincat serve" did not start.');
  }

  async stop(): Promise<void> {
    if (this.#server?.kill()) await once(this.#server, 'exit');
    this.#server = undefined;
  }

  /** Writes rows in bulk, where a request for each would take minutes. Stop the service first. */
  fill(work: (database: Database.Database) => void, file = CATALOGUE_FILE): void {
    const database = new Database(join(this.home, file));
    database.transaction(work)(database);
    database.close();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.stop();
    rmSync(this.home, { recursive: true, force: true });
  }
}
