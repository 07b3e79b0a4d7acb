import { expect, test } from 'vitest';
import { anInstalledCli } from '#fixtures/cli.ts';
import { Installation } from '#fixtures/installation.ts';
import { PASSWORD } from '#fixtures/scenario.ts';

test('passwords are reset and changed from standard input', async () => {
  const cli = await anInstalledCli((app) => app.addMember('reader'));
  await cli.json(['account', 'reset', 'reader', '--password-stdin'], {
    input: 'a passing password\n',
  });
  const change = ['account', 'password', '--as', 'reader'];
  await cli.json(change, { input: `${PASSWORD}\n`, status: 2 });
  await cli.json(change, { input: `a passing password\r\n${PASSWORD}\r\n` });

  const window = await new Installation(cli.home).signIn('reader');
  expect((await window('session.state', {})).account?.username).toBe('reader');
});

test('an invitation has a link while the service listens on a port', async () => {
  const cli = await anInstalledCli();
  expect((await cli.json(['account', 'invite', 'reader'])).link).toBeNull();
  const { url } = await cli.serve();
  const { link, code } = await cli.json(['account', 'invite', 'reader']);
  expect(link).toBe(new URL(`#invitation=${code}`, url).href);
});
