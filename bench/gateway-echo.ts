// A stdio MCP server with no dependency, so that a figure shows the path and not the server.
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Message } from '#electron/mcp/wire.ts';

const folder = process.argv[2] ?? '';
appendFileSync(join(folder, 'starts'), '.');

function resultOf({ method, params }: Message): object | undefined {
  switch (method) {
    case 'initialize':
      return {
        protocolVersion: params?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: 'echo', version: '1' },
      };
    case 'tools/list':
      return { tools: JSON.parse(readFileSync(join(folder, 'tools.json'), 'utf8')) as unknown };
    case 'tools/call':
      return {
        content: [
          { type: 'text', text: (params?.arguments as { text?: string } | undefined)?.text },
        ],
      };
    default:
      return method === 'ping' ? {} : undefined;
  }
}

createInterface(process.stdin).on('line', (line) => {
  const message = JSON.parse(line) as Message;
  if (message.id === undefined) return;
  const result = resultOf(message);
  const answer = result ? { result } : { error: { code: -32601, message: 'Method not found' } };
  process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id: message.id, ...answer })}\n`);
});
