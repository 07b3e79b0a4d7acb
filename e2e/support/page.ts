import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { PASSWORD } from '#fixtures/scenario.ts';

const SCHEMES = ['dark', 'light'] as const;
const WIDTHS = [1600, 1024];

export async function signIn(page: Page, username: string) {
  await page.getByLabel('Username').fill(username);
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await page.getByRole('button', { name: 'Sign in', exact: true }).click();
  await expect(page.getByRole('navigation', { name: 'Sections' })).toBeVisible();
}

/** Has the page ask for changes now, as it does when its window gets the focus. */
export async function poll(page: Page) {
  await page.evaluate(() => window.dispatchEvent(new Event('focus')));
}

export async function goTo(page: Page, section: string) {
  await poll(page);
  await page
    .getByRole('navigation', { name: 'Sections' })
    .getByRole('link', { name: section })
    .click();
}

async function showIn(page: Page, colorScheme: (typeof SCHEMES)[number]) {
  await page.emulateMedia({ colorScheme });
  await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
}

/** Checks WCAG 2.1 AA, in dark and in light. */
export async function expectAccessible(page: Page) {
  for (const scheme of SCHEMES) {
    await showIn(page, scheme);
    // Legacy mode opens no second page, which Electron would refuse.
    const axe = new AxeBuilder({ page })
      .setLegacyMode()
      .withTags(['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa']);
    const { violations } = await axe.analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
    );
    expect(found, `accessibility in ${scheme}`).toEqual([]);
  }
}

/** Checks that no pane, dialog, menu or header has grown wider than its place. */
export async function expectNoOverflow(page: Page) {
  const frames = page.locator(
    'html, .page-header, .pane, .split-list ul, [role=dialog], [role=menu]',
  );
  const tooWide = await frames.evaluateAll((elements) =>
    elements
      .filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth)
      .map(({ tagName, className }) => `${tagName} ${className}`),
  );
  expect.soft(tooWide, 'wider than its place').toEqual([]);
}

/** Saves NAME-WIDTH-SCHEME.png in the folder that `SCREENSHOTS` names, if it is set. */
export async function screenshots(page: Page, name: string) {
  const folder = process.env.SCREENSHOTS;
  if (!folder) return;
  const before = page.viewportSize();
  for (const width of WIDTHS) {
    await page.setViewportSize({ width, height: 820 });
    for (const scheme of SCHEMES) {
      await showIn(page, scheme);
      const path = join(folder, `${name}-${width}-${scheme}.png`);
      await page.screenshot({ path, animations: 'disabled' });
    }
  }
  if (before) await page.setViewportSize(before);
}
