import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';
import { readRecipeFolder } from './electron/lanes/recipes.ts';

/** Fails the build on a bad recipe, which the service would otherwise meet in a user's hands. */
const checkRecipes: Plugin = {
  name: 'check-recipes',
  buildStart(): void {
    const { skipped } = readRecipeFolder('catalog');
    if (skipped.length > 0) this.error(skipped.map(({ reason }) => reason).join('\n'));
  },
};

/** The licences of the bundled libraries, which every package must carry. */
const license = { fileName: 'licenses.md' };

export default defineConfig({
  main: {
    plugins: [checkRecipes],
    build: {
      license,
      rolldownOptions: {
        input: { main: 'electron/main.ts', cli: 'electron/cli/main.ts' },
        // Chunks stand beside the entries, so `import.meta.dirname` is the same in all of them.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    build: {
      rolldownOptions: {
        input: { preload: 'electron/preload.ts' },
        // A sandboxed preload cannot be an ES module.
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: 'renderer',
    plugins: [react()],
    // The page loads from this machine, so one large bundle costs nothing.
    build: {
      license,
      minify: true,
      chunkSizeWarningLimit: 4000,
      rolldownOptions: { input: 'renderer/index.html' },
    },
  },
});
