import type { Command } from 'commander';

export function oauthCommands(_program: Command): void {}
