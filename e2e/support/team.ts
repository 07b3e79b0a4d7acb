import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { readAnnouncement } from '#electron/folder/announcement.ts';
import { NO_REGISTRY } from '#fixtures/no-registry.ts';
import { NGINX, startProxy } from '#fixtures/proxy.ts';
import { PASSWORD } from '#fixtures/scenario.ts';
import { startServe } from './hosts.ts';
import { test as base } from './server.ts';

export const CLI = join(import.meta.dirname, '../../out/main/cli.js');

type Proxy = Awaited<ReturnType<typeof startProxy>>;

function aMachine({ url, caFile }: Proxy) {
  const home = mkdtempSync(join(tmpdir(), 'bc-'));
  const env = { BRAINCAT_HOME: home, NODE_EXTRA_CA_CERTS: caFile };
  const stops: (() => unknown)[] = [];

  function run(args: string[], moreEnv = {}) {
    const child = spawn(process.execPath, [CLI, ...args], { env: { ...env, ...moreEnv } });
    stops.push(() => child.kill());
    const command = { stderr: '', status: once(child, 'close').then(([status]) => status) };
    child.stderr.on('data', (chunk) => (command.stderr += chunk));
    return command;
  }

  async function post(path: string, input: object, more: Record<string, string> = {}) {
    const headers = { 'content-type': 'application/json', ...more };
    const tls = { ca: readFileSync(caFile), servername: 'localhost', agent: false };
    const sent = request(url + path, { method: 'POST', headers, ...tls });
    const [response] = (await once(sent.end(JSON.stringify(input)), 'response')) as [
      IncomingMessage,
    ];
    return { status: response.statusCode, body: JSON.parse(await text(response)) };
  }
  return { home, env, run, post, stops };
}

interface Fixtures {
  nginx: Proxy;
  /** A member's own machine, which trusts the proxy's CA. */
  machine: ReturnType<typeof aMachine>;
  /** The service's process. `scenario` does not outlast a restart. */
  serving: { home: string; setupLink: string | null; restart: () => Promise<void> };
}

/** Puts the service behind nginx, where `page` and `pageOf` find it. */
export const test = base.extend<Fixtures>({
  ignoreHTTPSErrors: true,

  nginx: async ({}, use, { project }) => {
    base.skip(project.name === 'electron', 'Team mode has no window.');
    base.skip(!NGINX, 'nginx is not installed.');
    const nginx = await startProxy();
    await use(nginx);
    await nginx.stop();
  },

  serving: async ({ nginx }, use) => {
    const home = mkdtempSync(join(tmpdir(), 'bc-'));
    const env = {
      ...process.env,
      BRAINCAT_HOME: home,
      BRAINCAT_KEYCHAIN: 'off',
      BRAINCAT_REGISTRY_URL: NO_REGISTRY,
      BRAINCAT_PASSPHRASE: PASSWORD,
    };
    const args = ['--port', String(nginx.servicePort), '--public-url', nginx.url];
    let host = await startServe(env, args);
    async function restart() {
      await host.stop();
      host = await startServe(env, args);
    }
    await use({ home, setupLink: host.setupLink, restart });
    await host.stop();
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  },

  service: async ({ serving: { home, setupLink } }, use) => {
    const { url, socket, operatorToken } = readAnnouncement(home)!;
    await use({ home, url, socket, operatorToken, setupLink, window: null, stop: async () => {} });
  },

  machine: async ({ nginx }, use) => {
    const machine = aMachine(nginx);
    await use(machine);
    for (const stop of machine.stops) await stop();
    rmSync(machine.home, { recursive: true, force: true, maxRetries: 3 });
  },
});
