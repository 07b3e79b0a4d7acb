import type { Command } from 'commander';
import { connectionCommands } from './connection.ts';
import { definitionCommands } from './definition.ts';
import { deviceCommands } from './device.ts';
import { discoverCommand } from './discover.ts';
import { environmentCommands } from './environment.ts';
import { grantCommands } from './grant.ts';
import { initCommand } from './init.ts';
import { manifestCommands } from './manifest.ts';
import { profileCommands } from './profile.ts';
import { serveCommand } from './serve.ts';
import { statusCommand } from './status.ts';

/** Every noun, in the order of `--help`. All load at each start, so they import heavy parts lazily. */
export const NOUNS: ((program: Command) => void)[] = [
  initCommand,
  serveCommand,
  statusCommand,
  manifestCommands,
  definitionCommands,
  environmentCommands,
  connectionCommands,
  profileCommands,
  grantCommands,
  deviceCommands,
  discoverCommand,
];
