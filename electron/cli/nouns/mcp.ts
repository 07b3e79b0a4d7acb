import type { Command } from 'commander';

export function mcpCommand(_program: Command): void {}
