import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { socketPath } from '#electron/folder/paths.ts';
import { scratchFolder } from '#fixtures/scratch.ts';
import { sendOverSocket } from './socket-client.ts';

test('the client hangs up, so that the service cannot do so before its last write', async () => {
  const server = createServer((_request, response) => {
    response.end(JSON.stringify({ staysOpen: response.shouldKeepAlive }));
  });
  onTestFinished(() => void server.close());
  const socket = socketPath(scratchFolder());
  await once(server.listen(socket), 'listening');
  const hungUp = once(server, 'connection').then(([client]) => once(client, 'end'));
  expect(await sendOverSocket(socket, null)('any', {})).toBe('{"staysOpen":true}');
  await hungUp;
});
