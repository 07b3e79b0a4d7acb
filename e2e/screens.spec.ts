import type { Locator, Page, Route } from '@playwright/test';
import { furnishTeam } from '#fixtures/full-team.ts';
import { longest, numbered } from '#fixtures/full-team/names.ts';
import { expectAccessible, expectNoOverflow, goTo, poll, screenshots } from './support/page.ts';
import { expect, test } from './support/test.ts';

test.describe.configure({ timeout: 600_000 });

/** Opens every section in the sidebar and every panel of Settings. */
async function tour(page: Page, check: (screen: string) => Promise<void>) {
  async function visit(links: Locator) {
    await expect(links.first()).toBeVisible();
    for (const link of await links.all()) {
      await link.click();
      await expect(link).toHaveAttribute('aria-current');
      await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0);
      const screen = (await link.getAttribute('href'))!.slice(2).replace('/', '-');
      await test.step(screen, () => check(screen));
    }
  }
  await page.setViewportSize({ width: 1024, height: 820 });
  await poll(page);
  await visit(page.getByRole('navigation', { name: 'Sections' }).getByRole('link'));
  await visit(page.getByRole('list', { name: 'Settings' }).getByRole('link'));
}

function expectSound(page: Page, state: string) {
  return async (screen: string) => {
    await screenshots(page, `${state}-${screen}`);
    await expect(page.getByText('This screen could not be shown')).toHaveCount(0);
    await expect(page.locator('.load-failure')).toHaveCount(0);
    await expectNoOverflow(page);
    await expectAccessible(page);
  };
}

test('every screen of a new installation is accessible, and fits', async ({ page }) => {
  await tour(page, expectSound(page, 'empty'));
});

test('every screen of a full Brain is accessible, and fits', async ({
  page,
  scenario,
  service,
}) => {
  await furnishTeam(scenario, service);
  await tour(page, expectSound(page, 'full'));
});

test('a reader is offered no screen that refuses them', async ({ pageOf, scenario, service }) => {
  await furnishTeam(scenario, service);
  const page = await pageOf('reader');
  await tour(page, expectSound(page, 'reader'));
});

test('when its reads fail, every screen says why', async ({ page, service }) => {
  test.skip(!service.url, 'Only a browser’s requests can be made to fail.');
  const error = { code: 'internal', message: 'The disk could not be read.' };
  const allButTheShell = /\/v1\/(?!session\.state|brain\.list|changes\.poll)/;
  await page.route(allButTheShell, (route) => route.fulfill({ status: 500, json: { error } }));
  await page.reload();
  await tour(page, async (screen) => {
    if (screen === 'inspector') return;
    await expect(page.getByRole('alert').first()).toContainText(error.message);
    await screenshots(page, `failing-${screen}`);
  });
});

test('the palette brings a row from far down its list into view', async ({ page, scenario }) => {
  for (const name of numbered('group', 40)) await scenario.owner('profile.create', { name });
  await goTo(page, 'Tool groups');
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('dialog').getByRole('button', { name: 'group-40' }).click();
  await expect(page.getByRole('link', { name: 'group-40' })).toBeInViewport();
});

test('a Brain stays open when its reader joins another', async ({ page, scenario }) => {
  const name = longest('Another');
  await scenario.owner('brain.create', { name });
  await poll(page);
  await page.getByRole('button', { name: 'Brain: main' }).click();
  await expect(page.getByRole('menuitem', { name })).toBeVisible();
  await expect(page.getByRole('button', { name: 'Brain: main' })).toBeVisible();
  await expectNoOverflow(page);
});

test('a tab keeps its Brain through a reload, whatever another tab chose', async ({
  page,
  scenario,
  service,
}) => {
  test.skip(!service.url, 'The desktop app has one window.');
  await scenario.owner('brain.create', { name: 'other' });
  const second = await page.context().newPage();
  await second.goto(page.url());
  await second.getByRole('button', { name: 'Brain: main' }).click();
  await second.getByRole('menuitem', { name: 'other' }).click();
  await page.reload();
  await expect(page.getByRole('button', { name: 'Brain: main' })).toBeVisible();
  await second.reload();
  await expect(second.getByRole('button', { name: 'Brain: other' })).toBeVisible();
});

test('a change does not cut the doctor’s check short', async ({ page, scenario, service }) => {
  test.skip(!service.url, 'Only a browser’s requests can be held up.');
  const held = Promise.withResolvers<Route>();
  await page.route('**/v1/doctor.run', held.resolve);
  await goTo(page, 'Settings');
  await page.getByRole('link', { name: 'Doctor' }).click();
  const check = await held.promise;
  await scenario.owner('calls.pause', { paused: true });
  await poll(page);
  await expect(page.getByText('All calls are paused')).toBeVisible();
  await check.continue();
  await expect(page.getByRole('button', { name: 'Check again' })).toBeEnabled();
});
