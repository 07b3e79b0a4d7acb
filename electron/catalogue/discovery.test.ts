import { expect, test } from 'vitest';
import { anInstallation, refused } from '#fixtures/installation.ts';

test('a device discovers a profile only while its person has Use', async () => {
  const app = await anInstallation();
  await app.connect('notes');
  await app.usableProfile('all', ['notes']);
  await app.addMember('reader');
  const { call } = await app.addDevice('reader');
  const { id: operation } = await call('operation.open', { kind: 'context' });
  const discover = () => call('tools.discover', { profile: 'all', operation });

  await refused('not_found', discover());
  await app.grant('all', 'reader', 'use');
  expect((await discover()).tools.map((tool) => tool.name)).toEqual(['echo']);
});
