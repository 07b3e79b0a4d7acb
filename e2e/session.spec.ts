import { PASSWORD } from '#fixtures/scenario.ts';
import { expectAccessible, poll, screenshots, signIn } from './support/page.ts';
import { expect, test } from './support/test.ts';

test.describe('the first run', () => {
  test.use({ firstRun: true });

  test('creates the owner and a Brain, after saying what is wrong', async ({ page, scenario }) => {
    await page.getByLabel('Username').fill('owner');
    await page.getByLabel('Password', { exact: true }).fill('short');
    await page.getByLabel('Repeat password').fill('other');
    await page.getByLabel('First Brain').fill('Platform team');
    const start = page.getByRole('button', { name: 'Get started' });
    await start.click();
    await expect(page.getByText('The two passwords differ.')).toBeVisible();
    await page.getByLabel('Repeat password').fill('short');
    await start.click();
    await expect(page.getByText('This password is too short.')).toBeVisible();
    await screenshots(page, 'first-run');
    await expectAccessible(page);

    await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
    await page.getByLabel('Repeat password').fill(PASSWORD);
    await start.click();
    await expect(page.getByRole('button', { name: 'Brain: Platform team' })).toBeVisible();
    expect(page.url()).not.toContain('setup=');
    expect((await scenario.owner('brain.list', {})).brains).toMatchObject([
      { name: 'Platform team', role: 'owner' },
    ]);
  });

  test('needs the one-time link in a browser', async ({ service, page }) => {
    test.skip(!service.url, 'The desktop window needs no link.');
    await page.goto(service.url!);
    await expect(page.getByText('Open the one-time link')).toBeVisible();
    await expect(page.getByLabel('Username')).toBeHidden();
  });
});

test('signing out leaves nothing for the next person, who is in no Brain', async ({
  page,
  scenario,
}) => {
  await scenario.owner('account.add', { username: 'outsider', password: PASSWORD });
  await page.getByRole('button', { name: 'Account: owner' }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();

  await page.getByLabel('Username').fill('outsider');
  await page.getByLabel('Password', { exact: true }).fill('not the password');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText(/password/i);
  await signIn(page, 'outsider');
  await expect(page.getByText('You are not in a Brain yet')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Brain: main' })).toBeHidden();

  // Nothing prompts the page here: its own poll finds the change.
  await scenario.owner('member.set', { user: 'outsider', role: 'reader' });
  await expect(page.getByRole('button', { name: 'Brain: main' })).toBeVisible();
});

test('the palette reaches pages and connections by keyboard', async ({ page, scenario }) => {
  const { id } = await scenario.connect('notes');
  // The connection comes first, then its connector of the same name.
  const search = page.getByRole('dialog').getByLabel('Search');
  await page.keyboard.press('ControlOrMeta+k');
  await expect(page.getByRole('dialog').getByText('notes')).toHaveCount(2);
  await screenshots(page, 'palette');
  await expectAccessible(page);
  await search.fill('devices');
  await search.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Devices');

  await page.keyboard.press('ControlOrMeta+k');
  await expect(page.getByRole('dialog').getByText('notes')).toHaveCount(2);
  await search.fill('notes');
  await search.press('Enter');
  await expect(page).toHaveURL(new RegExp(`#/connections/${id}$`));
  await screenshots(page, 'shell');
});

test.describe('freshness', () => {
  test.beforeEach(({ service }) => test.skip(!service.url, 'These watch a browser’s requests.'));

  test('an unchanged poll reads nothing else', async ({ page }) => {
    await page.waitForLoadState('networkidle');
    await page.waitForResponse('**/changes.poll');
    const asked: string[] = [];
    page.on('request', (request) => asked.push(new URL(request.url()).pathname));
    await expect(async () => {
      await poll(page);
      expect(asked.length).toBeGreaterThan(2);
    }).toPass();
    expect(new Set(asked)).toEqual(new Set(['/v1/changes.poll']));
  });

  test('a failed refresh hides the page until one succeeds', async ({ page }) => {
    const heading = page.getByRole('heading', { level: 1 });
    await page.route('**/v1/*', (route) => route.abort());
    await poll(page);
    await expect(page.getByRole('alert')).toContainText('Could not refresh');
    await expect(heading).toBeHidden();
    await page.unrouteAll();
    await poll(page);
    await expect(heading).toHaveText('Connections');
    await expect(page.getByText('Could not refresh')).toBeHidden();
  });

  test('a lost session returns to sign-in', async ({ page }) => {
    await page.context().clearCookies();
    await poll(page);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Sign in to Brain Catalogue');
  });
});
