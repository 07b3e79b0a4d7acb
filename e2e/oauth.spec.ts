import { SECRET_CLIENT } from '#fixtures/provider.ts';
import { ProtectedServer } from '#fixtures/servers/protected.ts';
import { expectAccessible, goTo, screenshots } from './support/page.ts';
import { expect, test } from './support/test.ts';

let server: ProtectedServer;
test.afterEach(() => server?.stop());

for (const registration of [true, false]) {
  const client = registration ? 'a client that registers itself' : 'an own client';

  test(`a connection signs in and out, with ${client}`, async ({ page, scenario, service }) => {
    test.skip(!service.url, 'The desktop app opens the system browser.');
    server = await ProtectedServer.start({ registration });
    await scenario.connect('notes', server.manifest);
    await goTo(page, 'Connections');
    await page.getByRole('link', { name: /notes/ }).first().click();
    const signIn = page.getByRole('button', { name: 'Sign in', exact: true });
    const nextStep = page.getByText('Next, put it in a tool group');
    await expect(signIn).toBeVisible();
    await expect(nextStep).toBeHidden();

    if (!registration) {
      await signIn.click();
      await expect(page.getByText('does not let apps register themselves')).toBeVisible();
      await screenshots(page, 'oauth-refused');
      await page.getByRole('button', { name: 'Use your own client' }).click();
      await page.getByLabel('Client ID').fill(SECRET_CLIENT.id);
      await page.getByLabel('Client secret').fill(SECRET_CLIENT.secret);
      await screenshots(page, 'oauth-client');
      await page.getByRole('button', { name: 'Save client' }).click();
      await expect(page.getByRole('dialog')).toBeHidden();
    }

    const [popup] = await Promise.all([page.waitForEvent('popup'), signIn.click()]);
    await expect(page.getByText('Waiting for your consent')).toBeVisible();
    await popup.getByLabel('Subject').fill('owner');
    await popup.getByRole('button', { name: 'Continue' }).click();
    await expect(popup.getByText('You can close this window')).toBeVisible();
    await popup.close();
    await expect(page.getByText('Signed in', { exact: true })).toBeVisible();
    const { health } = await scenario.owner('connection.get', { connection: 'notes' });
    expect(health.state).toBe('ok');
    await expect(page.getByText(/The server lists \d+ new tool/)).toBeVisible();
    await page.getByRole('button', { name: /^Accept/ }).click();
    await expect(nextStep).toBeVisible();
    await expectAccessible(page);
    await screenshots(page, 'oauth-signed-in');

    await page.getByRole('main').getByRole('button', { name: 'Sign out' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Sign out' }).click();
    await expect(page.getByText('Not signed in', { exact: true })).toBeVisible();
  });
}

test.describe('with a locked vault', () => {
  test.use({ serviceEnv: { BRAINCAT_PASSPHRASE: '' } });

  test('signing in offers the way to open it', async ({ page, scenario, service }) => {
    test.skip(!service.url, 'The desktop app opens the system browser.');
    server = await ProtectedServer.start();
    await scenario.connect('notes', server.manifest);
    await goTo(page, 'Connections');
    const section = page.getByRole('region', { name: 'OAuth sign-in' });
    await section.getByRole('button', { name: 'Sign in' }).click();
    await expect(section.getByRole('button', { name: 'Set a passphrase' })).toBeVisible();
    await screenshots(page, 'oauth-locked');
  });
});
