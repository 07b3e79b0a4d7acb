import type { Command } from 'commander';

export function workflowCommands(_program: Command): void {}
