import { defineConfig } from 'vitest/config';
import { NO_REGISTRY } from './fixtures/no-registry.ts';

export default defineConfig({
  test: {
    include: ['{electron,shared,renderer,bin,scripts}/**/*.test.{ts,js}'],
    // No test, and no process that one starts, touches the developer's keychain or the registry.
    env: { BRAINCAT_KEYCHAIN: 'off', BRAINCAT_REGISTRY_URL: NO_REGISTRY },
    // Generous, because tests start real processes on shared machines. No test measures speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
