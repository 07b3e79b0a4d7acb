import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/chromium.js';

export default defineConfig({
  testDir: 'e2e',
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Generous, because the machine may be shared. No test measures speed.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    actionTimeout: 20_000,
    viewport: { width: 1280, height: 820 },
    reducedMotion: 'reduce',
    launchOptions: { executablePath: await findChromium(), args: ['--disable-gpu'] },
  },
  projects: [{ name: 'browser' }, { name: 'electron' }],
});
