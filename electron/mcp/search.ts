import type { Channel, Reply } from '#electron/dispatch/types.ts';
import { refusalReply } from '#electron/dispatch/reply.ts';
import { isObject } from '#electron/manifests/json.ts';
import { Refusal } from '#shared/errors.ts';
import type { Tool } from '#shared/manifest.ts';
import { type DeviceTools, OK } from './device-tools.ts';

const NAME = { type: 'string', description: "The tool's name, exactly as search gave it." };

const TOOLS: Tool[] = [
  {
    name: 'search',
    description:
      'Finds tools among all that you may use, best matches first. Start here, then use describe to learn the arguments of one, and call to run it.',
    inputSchema: {
      type: 'object',
      properties: {
        query: { type: 'string', description: 'A few words for the task, such as "create issue".' },
        limit: { type: 'integer', minimum: 1, maximum: 100, default: 10 },
      },
      required: ['query'],
    },
    annotations: { readOnlyHint: true },
  },
  {
    name: 'describe',
    description: 'Gives the full description and the input schema of a tool that search found.',
    inputSchema: { type: 'object', properties: { name: NAME }, required: ['name'] },
    annotations: { readOnlyHint: true },
  },
  {
    name: 'call',
    description: 'Runs a tool that search found, and gives its result.',
    inputSchema: {
      type: 'object',
      properties: {
        name: NAME,
        arguments: { type: 'object', description: 'As the schema from describe requires.' },
      },
      required: ['name'],
    },
  },
];

/** The three tools that stand in for a whole toolset. */
export const SEARCH_LIST = JSON.stringify({ tools: TOOLS });

function asResult(reply: Reply): Reply {
  if (reply.status !== OK) return reply;
  const content = JSON.stringify([{ type: 'text', text: reply.body }]);
  return {
    status: OK,
    body: `{"result":{"content":${content},"structuredContent":${reply.body}}}`,
  };
}

/** Answers as `tools.call` does. */
export async function callSearchTool(
  tools: DeviceTools,
  tool: unknown,
  given: unknown,
  channel: Channel,
): Promise<Reply> {
  const input = isObject(given) ? given : {};
  switch (tool) {
    case 'search':
      return asResult(await tools.read('tools.search', { query: input.query, limit: input.limit }));
    case 'describe':
      return asResult(await tools.read('tools.describe', { name: input.name }));
    case 'call':
      return tools.call(input.name, input.arguments ?? undefined, channel);
    default:
      return refusalReply(
        new Refusal(
          'not_found',
          'The tools here are search, describe and call. Start with search.',
        ),
      );
  }
}
