import { expect, test } from 'vitest';
import { aGateway, aHost, CALLABLE } from '#fixtures/calls.ts';
import { connectTo } from '#fixtures/connect.ts';
import { anInstallation, refused } from '#fixtures/installation.ts';
import { scriptedProgram } from '#fixtures/servers/scripted.ts';

test('the stderr of a crash reaches a person who configures, and no member or device', async () => {
  const app = await anInstallation();
  await connectTo(app, scriptedProgram({ tools: CALLABLE }), { tools: CALLABLE });
  await app.usableProfile('all', ['server']);
  const member = await app.addMember('member');
  await app.grant('all', 'member', 'use');
  const crash = { profiles: ['all'], name: 'server__crash' };
  const told = async (call: Promise<unknown>) => (await refused('unreachable', call)).message;

  expect(await told(app.owner('tools.call', crash))).toContain('The server crashed.');
  const { call } = await aHost(app);
  for (const message of [await told(member('tools.call', crash)), await told(call(crash.name))]) {
    expect(message).toMatch(/may have acted.*"server" exited/);
    expect(message).not.toContain('The server crashed.');
  }
});

test('an admin sees no refused name that may be a personal tool', async () => {
  const { app } = await aGateway();
  const member = await app.addMember('member');
  for (const name of ['diary__read', 'server__missing']) {
    await refused('not_found', member('tools.call', { profiles: ['personal'], name }));
  }
  const seenBy = async (who: typeof member) =>
    (await who('activity.log', {})).entries.map(({ tool }) => tool);
  expect(await seenBy(member)).toEqual(['server__missing', 'diary__read']);
  expect(await seenBy(app.owner)).toEqual(['server__missing']);
});
