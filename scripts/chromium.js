const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/**
 * Ends the task with a remedy if the browser tests would find no browser.
 *
 * @returns {Promise<void>}
 */
export async function requireChromium() {
  const { default: which } = await import('which');
  if (NAMES.some((name) => which.sync(name, { nothrow: true }))) return;
  console.error(
    'The browser tests need Chromium on PATH and found none. On Debian: apt-get install chromium',
  );
  process.exit(1);
}
