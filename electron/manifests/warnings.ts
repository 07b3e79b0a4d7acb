import type { Manifest, Problem, Tool } from '#shared/manifest.ts';
import { textProblems } from './json.ts';
import { unpinnedArgument } from './packages.ts';
import { collect, type Problems } from './problems.ts';
import { subschemas } from './subschemas.ts';
import { placedValues } from './values.ts';

const HIDDEN = /(?![\t\n\r])[\p{Cc}\p{Default_Ignorable_Code_Point}\u2028\u2029\uFFF9-\uFFFB]/u;

/** The selector and the joiner that ordinary emoji are built with. */
const EMOJI_GLUE =
  /(?<=\p{Extended_Pictographic})\uFE0F|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\uFE0F?)\u200D(?=\p{Extended_Pictographic})|\uFE0F(?=\u20E3)/gu;

/** `.`, `./server.js` or `.cache/notes`, alone or as an option's value. */
const RELATIVE_PATH = /^(?:--[\w-]+=)?\.(?:\.?$|[\w.-]*[\\/])/;

/** What a reviewer should look at in a valid manifest. */
export function manifestWarnings(manifest: Manifest): Problem[] {
  return partialWarnings(manifest, manifest.tools.entries());
}

/** The same for the sound parts of any manifest, whose tools come with their place in the file. */
export function partialWarnings(
  { tools: _tools, ...head }: Partial<Manifest>,
  tools: Iterable<[number, Tool]>,
): Problem[] {
  function* all(): Problems {
    yield* launchWarnings(head);
    yield* textProblems(head, '$', hiddenCharacter);
    for (const [index, tool] of tools) yield* toolWarnings(tool, `$.tools[${index}]`);
  }
  return collect(all());
}

function* launchWarnings(head: Partial<Manifest>): Problems {
  const unpinned = unpinnedArgument(head.command ?? '', head.arguments ?? []);
  if (unpinned !== undefined) {
    yield {
      path: `$.arguments[${unpinned}]`,
      message: 'is an unpinned package, so what runs can change after approval; give its version',
    };
  }
  for (const { channel, value, path } of placedValues(head)) {
    if (head.command && !head.cwd && typeof value === 'string' && RELATIVE_PATH.test(value)) {
      yield { path, message: 'has a relative path, which will start at the home folder' };
    }
    if (channel !== 'arguments' || typeof value === 'string' || !('secret' in value)) continue;
    yield {
      path,
      message: 'puts a secret in an argument, which process lists show; prefer the environment',
    };
  }
}

function* toolWarnings(tool: Tool, root: string): Problems {
  yield* textProblems(tool, root, hiddenCharacter);
  for (const { schema, path } of subschemas(tool.inputSchema, `${root}.inputSchema`)) {
    if (!('x-mcp-header' in schema)) continue;
    yield { path, message: 'is copied into an HTTP header (x-mcp-header), which proxies can read' };
  }
}

function hiddenCharacter(text: string): string | undefined {
  if (!HIDDEN.test(text)) return undefined;
  const code = HIDDEN.exec(text.replace(EMOJI_GLUE, ''))?.[0].codePointAt(0);
  if (code === undefined) return undefined;
  const name = `U+${code.toString(16).toUpperCase().padStart(4, '0')}`;
  return `holds an invisible or direction-changing character (${name}), which can hide text`;
}
