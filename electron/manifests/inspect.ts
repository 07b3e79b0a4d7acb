import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import type { Inspection, JsonObject, Manifest, Problem, Tool } from '#shared/manifest.ts';
import { HEAD_RULES } from './head.ts';
import { isObject, nestsDeeperThan } from './json.ts';
import { parseJson } from './parse.ts';
import { collect, largerThan, type Problems, summarise, TOO_DEEP } from './problems.ts';
import { unknownFields } from './spelling.ts';
import { TOO_MANY_TOOLS, toolProblems } from './tools.ts';
import { partialWarnings } from './warnings.ts';

export interface ValidManifest {
  manifest: Manifest;
  warnings: Problem[];
}

const FIELDS = [...Object.keys(HEAD_RULES), 'tools'];
const TOO_LARGE = `${largerThan(LIMITS.manifestBytes)} for a manifest`;

/** Reports on any text at all. It never throws. */
export function inspectManifest(text: string): Inspection {
  if (Buffer.byteLength(text) > LIMITS.manifestBytes) return unreadable(TOO_LARGE);
  if (text.trim() === '') return unreadable('is empty');
  const { value, problems } = parseJson(text);
  if (value === undefined) return { ...unreadable(''), problems };
  return inspectValue(value, problems);
}

export function readManifest(text: string): ValidManifest {
  return requireValid(inspectManifest(text));
}

export function validateManifest(value: unknown): ValidManifest {
  if (nestsDeeperThan(value, LIMITS.nestingLevels)) return requireValid(unreadable(TOO_DEEP));
  // Through its text, so that the result is what would be stored, and shares nothing with `value`.
  return readManifest(JSON.stringify(value) ?? 'null');
}

function requireValid({ valid, manifest, problems, warnings }: Inspection): ValidManifest {
  if (valid) return { manifest: manifest as Manifest, warnings };
  const code = problems[0]?.message === TOO_LARGE ? 'too_large' : 'invalid';
  throw new Refusal(code, `The manifest was refused: ${summarise(problems)}`, { problems });
}

function unreadable(message: string): Inspection {
  const problems = [{ path: '$', message }];
  return { valid: false, toolCount: 0, problems, warnings: [], manifest: null };
}

function withDefaults({ $schema: _editorHint, ...given }: JsonObject): JsonObject {
  return {
    description: '',
    command: null,
    arguments: [],
    placements: ['central'],
    credential_aliases: [],
    configuration_schema: { type: 'object', properties: {}, additionalProperties: false },
    tools: [],
    ...given,
  };
}

function inspectValue(value: unknown, syntaxProblems: Problem[]): Inspection {
  if (!isObject(value)) return unreadable('must be a JSON object');
  if (isObject(value.mcpServers)) {
    return unreadable('is a host’s list of servers, not a manifest; import it as a host config');
  }
  if (typeof value.format === 'number' && value.key === undefined) {
    return unreadable('is a Brain’s file, not a manifest; apply it to a Brain');
  }
  const given = withDefaults(value);
  const head: JsonObject = {};
  const tools = new Map<number, Tool>();

  function* check(): Problems {
    yield* syntaxProblems;
    yield* unknownFields(given, '$', FIELDS);
    for (const [field, rule] of Object.entries(HEAD_RULES)) {
      const problems = collect(rule(given[field], `$.${field}`, given));
      if (problems.length === 0 && given[field] !== undefined) head[field] = given[field];
      yield* problems;
    }
    yield* toolListProblems(given.tools, tools);
  }

  const problems = collect(check());
  return {
    valid: problems.length === 0,
    toolCount: Array.isArray(given.tools) ? given.tools.length : 0,
    problems,
    warnings: partialWarnings(head, tools),
    manifest: { ...head, tools: [...tools.values()] },
  };
}

/** Checks the list, and puts each well-formed tool in `sound` under its index. */
function* toolListProblems(listed: unknown, sound: Map<number, Tool>): Problems {
  if (!Array.isArray(listed)) {
    yield { path: '$.tools', message: 'must be a list' };
    return;
  }
  if (listed.length > LIMITS.toolsPerManifest) {
    yield { path: '$.tools', message: `has ${listed.length} tools, more than ${TOO_MANY_TOOLS}` };
    return;
  }
  const names = new Set<unknown>();
  for (const [index, tool] of listed.entries()) {
    const problems = collect(toolProblems(tool, `$.tools[${index}]`, names));
    if (problems.length === 0) sound.set(index, tool as Tool);
    yield* problems;
  }
}
