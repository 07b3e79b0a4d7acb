import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { stripTypeScriptTypes } from 'node:module';
import { networkInterfaces, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { findRunning } from '#electron/folder/announcement.ts';
import { aManifest, aTool } from '#fixtures/manifests/builders.ts';
import { NO_REGISTRY } from '#fixtures/no-registry.ts';
import { type BenchFolder, BRAINCAT } from './folder.ts';

const SERVERS = Array.from({ length: 20 }, (_, index) => `server${index}`);
const TOOLS = Array.from({ length: 50 }, (_, index) => aTool(`tool${index}`));
const HUB_PORT = 37373;
const HUB_PATIENCE_MS = 60_000;
const POLL_MS = 20;

/** A way to the servers, from the moment at which it has listed all their tools. */
export interface Path {
  call(): Promise<void>;
  /** The processes that it started. */
  pids: number[];
  close(): Promise<void>;
}

/** The echo servers' files. */
export class Servers implements Disposable {
  readonly folder = mkdtempSync(join(tmpdir(), 'bc-echo-'));
  readonly launch = {
    command: process.execPath,
    args: [join(this.folder, 'echo.mjs'), this.folder],
  };

  constructor() {
    // As plain JavaScript: stripping types at each start would count against whoever starts more.
    const source = readFileSync(join(import.meta.dirname, 'gateway-echo.ts'), 'utf8');
    writeFileSync(join(this.folder, 'echo.mjs'), stripTypeScriptTypes(source));
    writeFileSync(join(this.folder, 'tools.json'), JSON.stringify(TOOLS));
    writeFileSync(join(this.folder, 'starts'), '');
  }

  get starts(): number {
    return readFileSync(join(this.folder, 'starts')).length;
  }

  [Symbol.dispose](): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

async function connect(transport: Transport): Promise<Client> {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(transport);
  return client;
}

async function listsAll(client: Client): Promise<boolean> {
  return (await client.listTools()).tools.length === SERVERS.length * TOOLS.length;
}

function caller(client: Client, name: string): Path['call'] {
  return async () => {
    const result = await client.callTool({ name, arguments: { text: 'hello' } });
    const [first] = result.content as { text?: string }[];
    if (first?.text !== 'hello') throw new Error(`${name}: ${JSON.stringify(result)}`);
  };
}

export async function direct({ launch }: Servers): Promise<Path> {
  const transports = SERVERS.map(() => new StdioClientTransport(launch));
  const clients = await Promise.all(transports.map(connect));
  await Promise.all(clients.map((client) => client.listTools()));
  return {
    call: caller(clients[0] as Client, 'tool0'),
    pids: transports.map(({ pid }) => pid ?? 0),
    async close(): Promise<void> {
      await Promise.all(clients.map((client) => client.close()));
    },
  };
}

/** Connects the servers in the profile `all`, and returns a device's token. Nothing runs after. */
export async function prepareGateway(folder: BenchFolder, { launch }: Servers): Promise<string> {
  const { owner } = await folder.init();
  for (const name of SERVERS) {
    const manifest = aManifest(name, {
      command: launch.command,
      arguments: launch.args,
      tools: TOOLS,
    });
    await owner('definition.import', { text: JSON.stringify(manifest) });
    await owner('connection.add', { name, definition: name });
  }
  await owner('profile.create', { name: 'all', connections: SERVERS });
  const rights = { use: true, manage: false, share: false };
  await owner('grant.set', { profile: 'all', subject: { kind: 'user', name: 'owner' }, rights });
  const { token } = await owner('device.create', { name: 'host' });
  await folder.stop();
  return token;
}

/** The bridge starts the service, as it does for a host after a reboot. */
export async function gateway(home: string, token: string): Promise<Path> {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [BRAINCAT, 'mcp', '--profile', 'all'],
    env: {
      BRAINCAT_HOME: home,
      BRAINCAT_DEVICE_TOKEN: token,
      BRAINCAT_KEYCHAIN: 'off',
      BRAINCAT_REGISTRY_URL: NO_REGISTRY,
    },
  });
  const client = await connect(transport);
  if (!(await listsAll(client))) throw new Error('The gateway did not list every tool.');
  return {
    call: caller(client, 'server0__tool0'),
    pids: [transport.pid ?? 0],
    async close(): Promise<void> {
      await client.close();
      const service = await findRunning(home);
      if (service) process.kill(service.pid);
      while (await findRunning(home)) await sleep(POLL_MS);
    },
  };
}

/** A scratch HOME whose cache is fresh, so that mcp-hub does not try to fetch its marketplace. */
function hubHome({ folder, launch }: Servers): string {
  const home = mkdtempSync(join(folder, 'hub-'));
  const cache = join(home, '.local/share/mcp-hub/cache');
  mkdirSync(cache, { recursive: true });
  const registry = { servers: [{ id: 'none' }] };
  writeFileSync(
    join(cache, 'registry.json'),
    JSON.stringify({ registry, lastFetchedAt: Date.now(), serverDocumentation: {} }),
  );
  const mcpServers = Object.fromEntries(SERVERS.map((name) => [name, launch]));
  writeFileSync(join(home, 'servers.json'), JSON.stringify({ mcpServers }));
  return home;
}

async function hubClient(): Promise<Client> {
  const deadline = performance.now() + HUB_PATIENCE_MS;
  let client: Client | undefined;
  while (performance.now() < deadline) {
    const transport = new SSEClientTransport(new URL(`http://127.0.0.1:${HUB_PORT}/mcp`));
    client ??= await connect(transport).catch(() => transport.close().then(() => undefined));
    if (client && (await listsAll(client))) return client;
    await sleep(POLL_MS);
  }
  throw new Error('mcp-hub did not list every tool.');
}

export async function hub(program: string, servers: Servers): Promise<Path> {
  if (Object.keys(networkInterfaces()).some((name) => name !== 'lo')) {
    throw new Error('mcp-hub runs only where there is just loopback. Use "npm run bench".');
  }
  const home = hubHome(servers);
  const args = [program, '--port', String(HUB_PORT), '--config', join(home, 'servers.json')];
  const child = spawn(process.execPath, args, {
    cwd: home,
    env: { HOME: home, PATH: process.env.PATH },
    stdio: 'ignore',
  });
  const exited = once(child, 'exit');
  async function stop(): Promise<void> {
    child.kill();
    await exited;
  }
  const client = await hubClient().catch((error: Error) =>
    stop().then(() => Promise.reject(error)),
  );
  return {
    call: caller(client, 'server0__tool0'),
    pids: [child.pid ?? 0],
    close: () => client.close().then(stop),
  };
}
