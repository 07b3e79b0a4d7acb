import { expect, test } from 'vitest';
import { anInstallation } from '#fixtures/installation.ts';

/** Neither the order of their bytes nor that of their making. */
const ORDERED = ['n2', 'N9', 'n10'];

test('every list of named things comes in the order that a person expects', async () => {
  const app = await anInstallation();
  const { owner } = app;
  const made = ORDERED.toReversed();
  for (const name of made) {
    await app.addMember(name);
    await app.connect(name.toLowerCase(), { name }, { name });
    await app.addDevice('owner', { name });
    await owner('environment.add', { name });
    await owner('workflow.create', { name });
  }
  for (const name of made) {
    await owner('profile.create', { name, connections: made });
    await owner('agent.create', { name, connections: made });
    await app.grant('n10', name, 'use');
  }
  await owner('agent.publish', { agent: 'n2' });
  for (const name of made) await owner('brain.create', { name });

  const brain = 'main';
  const lists = {
    ...(await owner('account.list', {})),
    ...(await owner('brain.list', {})),
    ...(await owner('definition.list', {})),
    ...(await owner('member.list', { brain })),
    ...(await owner('environment.list', { brain })),
    ...(await owner('connection.list', { brain })),
    ...(await owner('profile.list', { brain })),
    ...(await owner('agent.list', { brain })),
    ...(await owner('workflow.list', { brain })),
    ...(await owner('member.candidates', { brain: 'n2' })),
    devices: (await owner('device.list', {})).devices,
    grants: (await owner('grant.list', { brain, profile: 'n10' })).grants,
    people: (await owner('rights.matrix', { brain })).people,
    columns: (await owner('rights.matrix', { brain })).profiles,
    held: (await owner('profile.get', { brain, profile: 'n2' })).connections,
    holders: (await owner('connection.get', { brain, connection: 'n2' })).profiles,
    users: (await owner('connection.get', { brain, connection: 'n2' })).agents,
    attached: (await owner('agent.get', { brain, agent: 'n2' })).draft?.connections,
    published: (await owner('agent.get', { brain, agent: 'n2' })).published?.connections,
  };
  for (const [what, list] of Object.entries(lists)) {
    const names = JSON.stringify(list).match(/(?<=")(n2|N9|n10)(?=")/g);
    expect([...new Set(names)], what).toEqual(ORDERED);
  }
});
