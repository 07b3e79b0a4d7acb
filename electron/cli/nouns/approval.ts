import type { Command } from 'commander';

export function approvalCommands(_program: Command): void {}
