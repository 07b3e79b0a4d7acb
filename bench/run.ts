import { availableParallelism, cpus } from 'node:os';
import { benchCrashes } from './crashes.ts';
import { benchDiscovery } from './discovery.ts';
import { benchGateway } from './gateway.ts';
import { benchRegistry } from './registry.ts';
import { benchScale } from './scale.ts';

const SUITES: Record<string, () => Promise<void>> = {
  discovery: benchDiscovery,
  gateway: benchGateway,
  registry: benchRegistry,
  scale: benchScale,
  crashes: benchCrashes,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SUITES);
console.log(`Node ${process.versions.node}, ${availableParallelism()} × ${cpus()[0]?.model}`);
for (const name of chosen) {
  const suite = SUITES[name];
  if (!suite) {
    console.error(`There is no suite "${name}". Choose from: ${Object.keys(SUITES).join(', ')}.`);
    process.exit(2);
  }
  console.log(`\n${name}`);
  await suite();
}
