import type { Command } from 'commander';

export function memberCommands(_program: Command): void {}
