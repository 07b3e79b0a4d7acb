// The headless shell comes first, since it has no browser interface to draw.
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
];

/** @returns {Promise<string | undefined>} */
export async function findChromium() {
  const { default: which } = await import('which');
  return NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ?? undefined;
}

/**
 * Ends the task with a remedy if the browser tests would find no browser.
 *
 * @returns {Promise<void>}
 */
export async function requireChromium() {
  if (await findChromium()) return;
  console.error(
    'The browser tests need Chromium on PATH and found none. On Debian: apt-get install chromium',
  );
  process.exit(1);
}
