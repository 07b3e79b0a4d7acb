import type { Command } from 'commander';

export function activityCommands(_program: Command): void {}
