import type { Command } from 'commander';

export function brainCommands(_program: Command): void {}
