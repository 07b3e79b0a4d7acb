import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{electron,shared,renderer,bin,scripts}/**/*.test.{ts,js}'],
    // No test, and no process that one starts, touches the developer's keychain.
    env: { BRAINCAT_KEYCHAIN: 'off' },
    // Generous, because tests start real processes on shared machines. No test measures speed.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
