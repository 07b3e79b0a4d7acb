import { expect, test } from 'vitest';
import { BuiltCli } from '#fixtures/cli.ts';
import { connectTo, SERVER } from '#fixtures/connect.ts';
import { anInstallation, refused } from '#fixtures/installation.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { scriptedHttpServer } from '#fixtures/servers/scripted.ts';
import type { Client } from '#shared/client.ts';

const approved = [aTool('changes'), aTool('goes'), aTool('stays')];
const listed = [aTool('stays'), aTool('changes', 'Does something else.'), aTool('comes')];
const DIARY = { personal: true, connection: 'diary' };

/** `server` has drifted in the Brain, and so has the admin's personal `diary`. */
async function drifted() {
  const [app, server] = await Promise.all([
    anInstallation(),
    scriptedHttpServer({ tools: listed }),
  ]);
  await connectTo(app, server, { tools: approved });
  const admin = await app.addMember('admin', 'admin');
  await admin('connection.add', { personal: true, name: 'diary', definition: 'server' });
  await admin('connection.test', DIARY);
  await admin('connection.test', SERVER);
  async function ownerLeaves() {
    await app.owner('brain.transfer', { user: 'admin' });
    await app.owner('member.leave', {});
  }
  return { app, server, admin, ownerLeaves };
}

async function acceptAll(client: Client, place: { connection: string }) {
  const { listing } = await client('connection.drift', place);
  return client('connection.accept', { ...place, listing: listing ?? '' });
}

test.each([DIARY, SERVER])(
  'drift that the owner cannot see is settled by a manifest: $connection',
  async (place) => {
    const { app, admin, ownerLeaves } = await drifted();
    await ownerLeaves();
    await refused('not_found', app.owner('connection.propose', place));
    const { referral } = await admin('connection.drift', place);
    expect(referral).toEqual({
      byManifest: true,
      remedy: expect.stringContaining('as a manifest'),
    });
    expect((await refused('forbidden', acceptAll(admin, place))).message).toBe(referral?.remedy);

    const { manifest, warning } = await admin('connection.propose', place);
    const text = JSON.stringify(manifest);
    expect(warning).toBeNull();
    expect(text).not.toContain('diary');
    await refused('forbidden', admin('definition.import', { text }));
    expect(await admin('connection.get', place)).toMatchObject({ driftCount: 3, toolCount: 1 });

    const review = await app.owner('manifest.inspect', { text });
    expect(review.approved?.diff).toEqual({
      fields: [],
      tools: (await admin('connection.drift', place)).diff,
    });
    await app.owner('definition.import', { text });
    expect(await admin('connection.get', place)).toMatchObject({ driftCount: 0, toolCount: 3 });
    await refused('conflict', admin('connection.propose', place));
  },
);

test('a proposal may leave a removal out, so that others keep that tool', async () => {
  const { admin } = await drifted();
  const { manifest } = await admin('connection.propose', { ...DIARY, tools: ['comes'] });
  expect(manifest.tools).toEqual([...approved, aTool('comes')]);
  await refused('conflict', admin('connection.propose', { ...DIARY, tools: ['stays'] }));
});

test('an owner who is in the Brain is asked to accept, and needs no referral', async () => {
  const { app, admin } = await drifted();
  expect((await admin('connection.drift', SERVER)).referral).toEqual({
    remedy: 'Ask owner, the installation owner, to accept the change.',
    byManifest: false,
  });
  expect((await app.owner('connection.drift', SERVER)).referral).toBeNull();
});

test('drift that no update can settle is named, and the owner accepts it as a reader', async () => {
  const { app, server, admin, ownerLeaves } = await drifted();
  await acceptAll(app.owner, SERVER);
  await ownerLeaves();
  server.rescript({ tools: [...listed, aTool('goes'), aTool('later')] });
  await admin('connection.test', SERVER);
  expect((await admin('connection.propose', SERVER)).warning).toMatch(/settles "goes".* a reader/);
  await refused('conflict', admin('connection.propose', { ...SERVER, tools: ['goes'] }));

  await admin('member.set', { user: 'owner', role: 'reader' });
  await acceptAll(app.owner, SERVER);
  expect((await admin('connection.get', SERVER)).driftCount).toBe(0);
});

test("the drift of a member's own server waits for self-service", async () => {
  const { app, admin } = await drifted();
  app
    .database()
    .exec("UPDATE definitions SET account_id = (SELECT id FROM accounts WHERE name = 'admin')");
  await app.owner('policy.set', { selfService: false });
  expect((await refused('forbidden', acceptAll(admin, DIARY))).message).toMatch('switch it on');
  await app.owner('policy.set', { selfService: true });
  await acceptAll(admin, DIARY);
  expect((await admin('connection.get', DIARY)).driftCount).toBe(0);
});

test('the CLI names the way, and prints a manifest that imports as it is', async () => {
  const { app } = await drifted();
  await app.close();
  const cli = new BuiltCli(app.home);
  const onDiary = (verb: string) =>
    cli.run(['--as', 'admin', 'connection', verb, 'diary', '--personal']);
  expect((await onDiary('drift')).stdout).toContain('"braincat connection propose"');
  const { stdout: input } = await onDiary('propose');
  await cli.json(['definition', 'import', '-'], { input });
  expect((await onDiary('drift')).stdout).toContain('last listed the approved tools');
});
