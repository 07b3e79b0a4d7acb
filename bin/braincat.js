#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { runOnSupportedNode } from './launch.js';

const cli = new URL('../out/main/cli.js', import.meta.url);

await runOnSupportedNode(async () => {
  if (existsSync(cli)) {
    await import(cli.href);
  } else {
    console.error('Brain Catalogue is not built yet: run "npm run setup" in its folder.');
    process.exitCode = 1;
  }
});
