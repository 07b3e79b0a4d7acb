import type { Command } from 'commander';

export function oidcCommands(_program: Command): void {}
