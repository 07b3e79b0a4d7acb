import type { Command } from 'commander';

export function rightsCommands(_program: Command): void {}
