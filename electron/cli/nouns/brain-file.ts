import type { Command } from 'commander';

export function brainFileCommands(_program: Command): void {}
