import type { Command } from 'commander';

export function registryCommands(_program: Command): void {}
