import { passes } from '#electron/catalogue/tool-filter.ts';
import { member } from '#electron/manifests/json.ts';
import type { ToolFilter } from '#shared/contract/connections.ts';
import { Refusal } from '#shared/errors.ts';
import { textsOf } from './fields.ts';

/** As Codex, Gemini CLI and Windsurf spell them. */
const FIELDS = {
  enabled_tools: 'allow',
  includeTools: 'allow',
  disabled_tools: 'block',
  excludeTools: 'block',
  disabledTools: 'block',
} as const;

/** The filter that lets a tool through only if both do. */
export function tighten(one: ToolFilter, other: ToolFilter): ToolFilter {
  if (one.mode === 'allow') {
    return { mode: 'allow', tools: one.tools.filter((tool) => passes(other, tool)) };
  }
  if (other.mode === 'allow') return tighten(other, one);
  return hiding([...one.tools, ...other.tools]);
}

function holdsPattern({ tools }: ToolFilter): boolean {
  return tools.some((tool) => tool.includes('*'));
}

/** The tools that an entry's host lets its model see. Throws `Unusable`. */
export function readFilter(entry: unknown, ofWrapper: ToolFilter): ToolFilter {
  const own = Object.entries(FIELDS)
    .filter(([field]) => member(entry, field))
    .map(([field, mode]): ToolFilter => ({
      mode,
      tools: [...new Set(textsOf(entry, field))].sort(),
    }));
  // Tightening could drop a pattern before `requireNamedTools` has seen it.
  return [ofWrapper, ...own].find(holdsPattern) ?? own.reduce(tighten, ofWrapper);
}

export function hiding(tools: string[]): ToolFilter {
  return { mode: tools.length > 0 ? 'block' : 'all', tools: [...new Set(tools)].sort() };
}

/** A connection's filter holds whole names, so it would offer other tools than the host does. */
export function requireNamedTools(filter: ToolFilter): void {
  if (!holdsPattern(filter)) return;
  throw new Refusal(
    'invalid',
    'It shows or hides tools by a pattern with *, which a filter cannot hold. Name each tool in its place.',
  );
}
