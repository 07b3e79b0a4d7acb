import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import which from 'which';
import { NO_REGISTRY } from '#fixtures/no-registry.ts';
import { PASSWORD } from '#fixtures/scenario.ts';
import { userHomeVariables } from '#fixtures/user-home.ts';
import { type Host, startServe } from './support/hosts.ts';
import { expectAccessible, goTo, screenshots } from './support/page.ts';
import { test as base, expect } from './support/test.ts';

const HAS_KEYRING = ['dbus-daemon', 'gnome-keyring-daemon'].every((program) =>
  which.sync(program, { nothrow: true }),
);
const ADDRESS = 'DBUS_SESSION_BUS_ADDRESS';

/** A real gnome-keyring that can go away and come back, with its keys, at the same address. */
function aRestartableKeyring(folder: string) {
  const address = `unix:path=${join(folder, 'bus')}`;
  const env = { PATH: process.env.PATH, HOME: folder, XDG_RUNTIME_DIR: folder, [ADDRESS]: address };
  let bus: ChildProcess | undefined;

  async function start() {
    const options = ['--session', '--print-address', `--address=${address}`];
    bus = spawn('dbus-daemon', options, { env, stdio: ['ignore', 'pipe', 'ignore'] });
    await once(bus.stdout!, 'data');
    // It forks once it is ready, and ends with its bus.
    const keyring = spawn('gnome-keyring-daemon', ['--unlock', '--components=secrets'], {
      env,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    keyring.stdin.end(PASSWORD);
    await once(keyring, 'exit');
  }

  async function stop() {
    if (bus?.kill()) await once(bus, 'exit');
  }
  return { address, start, stop };
}

interface Fixtures {
  keyring: ReturnType<typeof aRestartableKeyring>;
  /** Starts the service again while the keyring is away. `scenario` does not outlast it. */
  restartWithoutKeyring: () => Promise<void>;
}

const test = base.extend<Fixtures>({
  keyring: async ({}, use, { project }) => {
    base.skip(project.name === 'electron', 'The desktop app has a key slot of its own.');
    base.skip(process.platform !== 'linux' || !HAS_KEYRING, 'gnome-keyring is not installed.');
    const folder = mkdtempSync(join(tmpdir(), 'bc-'));
    const keyring = aRestartableKeyring(folder);
    await keyring.start();
    await use(keyring);
    await keyring.stop();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  },

  serviceEnv: ({ keyring }, use) =>
    use({ BRAINCAT_KEYCHAIN: 'on', BRAINCAT_PASSPHRASE: '', [ADDRESS]: keyring.address }),

  restartWithoutKeyring: async ({ service, serviceEnv, keyring }, use) => {
    const env = {
      ...userHomeVariables(join(service.home, 'user')),
      BRAINCAT_HOME: service.home,
      BRAINCAT_REGISTRY_URL: NO_REGISTRY,
      ...serviceEnv,
    };
    let restarted: Host | undefined;
    await use(async () => {
      await service.stop();
      await keyring.stop();
      restarted = await startServe(env, ['--port', new URL(service.url!).port]);
    });
    await restarted?.stop();
  },
});

test.beforeEach(async ({ scenario }) => {
  await scenario.connect('notes', { environment: { TOKEN: { secret: 'token' } } });
  await scenario.owner('connection.setSecrets', {
    connection: 'notes',
    values: { token: 'value' },
  });
});

test('the keychain can be tried again beside a passphrase', async ({
  page,
  scenario,
  keyring,
  restartWithoutKeyring,
}) => {
  await scenario.owner('vault.setPassphrase', { passphrase: PASSWORD });
  await restartWithoutKeyring();
  await page.reload();
  await goTo(page, 'Settings');
  await page.getByText('Where credentials are kept').click();
  await page.getByRole('button', { name: 'Open now' }).click();
  const retry = page.getByRole('button', { name: 'Try the keychain again' });
  await retry.click();
  await expect(page.getByText('It is still locked.')).toBeVisible();
  await expect(page.getByLabel('Vault passphrase')).toBeVisible();
  await expectAccessible(page);
  await screenshots(page, 'keychain-retry');

  await keyring.start();
  await retry.click();
  const inUse = page.getByRole('listitem').filter({ hasText: 'In use' });
  await expect(inUse).toContainText('OS keychain');
});

test('the backup form opens the vault in place, and keeps what was typed', async ({
  page,
  keyring,
  restartWithoutKeyring,
}) => {
  await restartWithoutKeyring();
  await page.reload();
  const dialog = page.getByRole('dialog');
  const save = dialog.getByRole('button', { name: 'Save backup' });
  await goTo(page, 'Settings');
  await page.getByText('Back up and restore').click();
  await page.getByRole('button', { name: 'Save a backup' }).click();
  await dialog.getByLabel('Passphrase', { exact: true }).fill(PASSWORD);
  await dialog.getByLabel('Repeat passphrase').fill(PASSWORD);
  await save.click();
  const retry = dialog.getByRole('button', { name: 'Try the keychain again' });
  await expect(retry).toBeVisible();
  await expectAccessible(page);
  await screenshots(page, 'keychain-backup');

  await keyring.start();
  await retry.click();
  await expect(dialog).not.toContainText('locked');
  const downloading = page.waitForEvent('download');
  await save.click();
  expect((await downloading).suggestedFilename()).toMatch(/\.backup$/);
});
