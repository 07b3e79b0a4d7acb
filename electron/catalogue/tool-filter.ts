import { quoted } from '#electron/store/values.ts';
import type { ToolFilter } from '#shared/contract/connections.ts';

export function passes({ mode, tools }: ToolFilter, name: string): boolean {
  return tools.includes(name) === (mode === 'allow');
}

export function filterText({ mode, tools }: ToolFilter): string {
  if (mode === 'all') return 'all tools';
  if (mode === 'allow') return tools.length > 0 ? `only ${quoted(tools)}` : 'no tools';
  return `all tools but ${quoted(tools) || 'none'}`;
}
