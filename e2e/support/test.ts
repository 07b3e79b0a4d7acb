import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect, type Page } from '@playwright/test';
import { readAnnouncement } from '#electron/folder/announcement.ts';
import { sendOverSocket } from '#electron/http/socket-client.ts';
import { NO_REGISTRY } from '#fixtures/no-registry.ts';
import { PASSWORD, Scenario } from '#fixtures/scenario.ts';
import { userHomeVariables } from '#fixtures/user-home.ts';
import { createClient } from '#shared/client.ts';
import { electronBinary, type Host, startDesktop, startServe } from './hosts.ts';
import { signIn } from './page.ts';

export { expect };

interface Fixtures {
  /** Leaves the installation empty, with `page` on the first-run form. */
  firstRun: boolean;
  /** More environment variables for the service. */
  serviceEnv: Record<string, string>;
  service: Host & { home: string; socket: string; operatorToken: string };
  scenario: Scenario;
  /** Fails the test if that page throws, or breaks its content security policy. */
  watch: (page: Page) => void;
  /** Another person's browser. Their account needs `PASSWORD`. */
  pageOf: (username: string) => Promise<Page>;
}

export const test = base.extend<Fixtures>({
  firstRun: [false, { option: true }],
  serviceEnv: [{}, { option: true }],

  service: async ({ serviceEnv }, use, { project }) => {
    const binary = project.name === 'electron' && electronBinary();
    base.skip(binary === null, 'Electron’s binary is not installed.');

    const home = mkdtempSync(join(tmpdir(), 'bc-'));
    mkdirSync(join(home, 'user'), { mode: 0o700 });
    const env = {
      ...process.env,
      // No spec sees the hosts' configs of whoever runs it.
      ...userHomeVariables(join(home, 'user')),
      BRAINCAT_HOME: home,
      BRAINCAT_KEYCHAIN: 'off',
      BRAINCAT_REGISTRY_URL: NO_REGISTRY,
      BRAINCAT_PASSPHRASE: PASSWORD,
      BRAINCAT_CALLBACK_PORT: '0',
      ...serviceEnv,
    };
    const host = await (binary ? startDesktop(binary, env) : startServe(env));
    const { socket, operatorToken } = readAnnouncement(home)!;
    await use({ ...host, home, socket, operatorToken });
    await host.stop();
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  },

  scenario: async ({ service: { socket, operatorToken }, firstRun }, use) => {
    const scenario = new Scenario((as) => createClient(sendOverSocket(socket, operatorToken, as)));
    if (!firstRun)
      await scenario.owner('setup.run', { owner: 'owner', password: PASSWORD, brain: 'main' });
    await use(scenario);
  },

  watch: async ({}, use) => {
    const errors: string[] = [];
    await use((page) => {
      page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
      page.on('console', (message) => {
        // The browser logs each refusal as a failed load.
        const isFault =
          message.type() === 'error' && !message.text().startsWith('Failed to load resource');
        if (isFault) errors.push(message.text());
      });
    });
    expect(errors).toEqual([]);
  },

  page: async ({ service, scenario: _prepared, context, firstRun, watch }, use) => {
    const page = service.window ?? (await context.newPage());
    watch(page);
    if (service.url) await page.goto(firstRun ? service.setupLink! : service.url);
    else await page.reload();
    if (!firstRun) await signIn(page, 'owner');
    await use(page);
  },

  pageOf: async ({ service, browser, watch }, use) => {
    base.skip(!service.url, 'The desktop app has one window, and so one person.');
    const pages: Page[] = [];
    await use(async (username) => {
      const page = await (await browser.newContext()).newPage();
      pages.push(page);
      watch(page);
      await page.goto(service.url!);
      await signIn(page, username);
      return page;
    });
    await Promise.all(pages.map((page) => page.context().close()));
  },
});
