import type { Transport } from '#shared/manifest.ts';
import { count } from '#shared/words.ts';

export function kindOf(transport: Transport): string {
  return transport === 'stdio' ? 'Program' : 'Remote';
}

/** An imported server's connector declares none, although its connections have tools. */
export function declaredTools(toolCount: number): string {
  return toolCount > 0 ? count(toolCount, 'tool') : 'tools per connection';
}
