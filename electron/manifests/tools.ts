import { LIMITS } from '#shared/limits.ts';
import type { SetAsideTool, Tool } from '#shared/manifest.ts';
import { isObject, jsonBytes, member, nestsDeeperThan } from './json.ts';
import {
  collect,
  largerThan,
  type Problems,
  stringProblems,
  summarise,
  TOO_DEEP,
} from './problems.ts';
import { objectSchemaProblems, schemaProblems } from './schema-rules.ts';

const NAME_CHARACTERS = 128;

/** In a manifest, a tool stands inside the root object and the `tools` list. */
const TOOL_LEVELS = LIMITS.nestingLevels - 2;

export const TOO_MANY_TOOLS = `the limit of ${LIMITS.toolsPerManifest} tools`;

/** Sorts a live server's list into the tools that a manifest could hold, and the rest. */
export function vetTools(listed: unknown[]): { tools: Tool[]; setAside: SetAsideTool[] } {
  const tools: Tool[] = [];
  const setAside: SetAsideTool[] = [];
  const names = new Set<unknown>();
  let bytes = 0;

  function reasonAgainst(tool: unknown): string | undefined {
    if (tools.length === LIMITS.toolsPerManifest) return `The list is past ${TOO_MANY_TOOLS}.`;
    if (nestsDeeperThan(tool, TOOL_LEVELS)) return summarise([{ path: '$', message: TOO_DEEP }]);
    const problems = collect(toolProblems(tool, '$', names));
    if (problems.length > 0) return summarise(problems);
    const total = bytes + jsonBytes(tool);
    if (total > LIMITS.manifestBytes) {
      return `With this tool, the list ${largerThan(LIMITS.manifestBytes)}.`;
    }
    bytes = total;
    return undefined;
  }

  for (const [index, tool] of listed.entries()) {
    const reason = reasonAgainst(tool);
    if (reason) setAside.push({ name: labelOf(tool, index), reason });
    else tools.push(tool as Tool);
  }
  return { tools, setAside };
}

/** Checks one tool whose depth is known to be within the limit, and adds its name to `names`. */
export function* toolProblems(tool: unknown, path: string, names: Set<unknown>): Problems {
  if (!isObject(tool)) {
    yield { path, message: 'must be an object with a name and an inputSchema' };
    return;
  }
  yield* nameProblems(tool.name, `${path}.name`);
  if (typeof tool.name === 'string' && names.has(tool.name)) {
    yield { path: `${path}.name`, message: 'is a duplicate of an earlier tool’s name' };
  }
  names.add(tool.name);
  for (const field of ['title', 'description']) {
    if (tool[field] === undefined) continue;
    yield* stringProblems(tool[field], `${path}.${field}`, LIMITS.descriptionCharacters);
  }
  yield* objectSchemaProblems(tool.inputSchema, `${path}.inputSchema`);
  if (tool.outputSchema !== undefined) {
    yield* schemaProblems(tool.outputSchema, `${path}.outputSchema`);
  }
  if (tool.annotations !== undefined && !isObject(tool.annotations)) {
    yield { path: `${path}.annotations`, message: 'must be an object' };
  }
}

function* nameProblems(name: unknown, path: string): Problems {
  yield* stringProblems(name, path, NAME_CHARACTERS);
  if (typeof name !== 'string') return;
  if (name.trim() === '') yield { path, message: 'must not be empty' };
  else if (/[\p{Cc}\p{Cs}]/u.test(name))
    yield { path, message: 'must not hold control characters' };
}

function labelOf(tool: unknown, index: number): string {
  const name = member(tool, 'name');
  return nameProblems(name, '$').next().done ? String(name) : `(tool ${index + 1})`;
}
