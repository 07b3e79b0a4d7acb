import type { Command } from 'commander';

export function catalogCommands(_program: Command): void {}
