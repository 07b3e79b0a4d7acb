import { chmodSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { examineAtRest } from '#electron/cli/examine.ts';
import { CATALOGUE_FILE } from '#electron/store/files.ts';
import { aGateway } from '#fixtures/calls.ts';
import { anInstalledCli } from '#fixtures/cli.ts';
import { connectTo, SERVER } from '#fixtures/connect.ts';
import { anInstallation, LOCKED_VAULT } from '#fixtures/installation.ts';
import { scratchFolder } from '#fixtures/scratch.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { scriptedHttpServer } from '#fixtures/servers/scripted.ts';
import type { Client } from '#shared/client.ts';
import type { CheckResult } from '#shared/contract/doctor.ts';
import { runChecks } from './check.ts';
import { judgeSpace } from './folder-checks.ts';

/** The disk is this machine's, and so is left out. */
function lines(checks: CheckResult[]) {
  return checks
    .filter(({ id }) => id !== 'disk')
    .flatMap(({ id, findings }) =>
      findings.map((f) => `${id} ${f.severity}: ${f.problem} ${f.remedy}`),
    );
}

const report = async (call: Client) => lines((await call('doctor.run', {})).checks);
const matching = (...patterns: RegExp[]) => patterns.map((each) => expect.stringMatching(each));

test('a working installation has nothing wrong, and no server is contacted to say so', async () => {
  const { app, server } = await aGateway();
  expect(await report(app.owner)).toEqual([]);
  expect(server.entries()).toEqual([]);
});

test('the owner is told of the folder, the audit, the vault and a pause; a member of the last two', async () => {
  const app = await anInstallation({ vault: LOCKED_VAULT });
  const reader = await app.addMember('reader');
  await app.owner('calls.pause', { paused: true });
  chmodSync(app.home, 0o755);
  const database = app.database();
  const triggers = `SELECT name FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = 'audit'`;
  for (const name of database.prepare<[], string>(triggers).pluck().all())
    database.exec(`DROP TRIGGER ${name}`);
  database.exec(`UPDATE audit SET target = 'other' WHERE sequence = 1`);

  const shared = matching(/^vault warning/, /^calls warning/, /^use warning/, /^devices warning/);
  expect(await report(reader)).toEqual(shared);
  expect(await report(app.owner)).toEqual([
    ...matching(/^folder fault.*mode 755.*chmod 700/, /^audit fault.*Entry 1 was altered/),
    ...shared,
  ]);
  expect(JSON.stringify(await reader('doctor.run', {}))).not.toContain(app.home);
});

test('a missing program and an unset secret are told only to those who configure', async () => {
  const app = await anInstallation();
  const command = join(scratchFolder(), 'program');
  writeFileSync(command, '', { mode: 0o700 });
  await app.connect('notes', { command, environment: { TOKEN: { secret: 'TOKEN' } } });
  const [admin, reader] = [await app.addMember('admin', 'admin'), await app.addMember('reader')];
  expect((await report(admin)).join()).not.toContain('programs');
  rmSync(command);
  expect((await report(admin)).slice(0, 2)).toEqual(
    matching(
      /^programs fault.*program does not exist/,
      /^connections warning.*no value for "TOKEN"/,
    ),
  );
  expect(await report(reader)).toEqual(matching(/^use/, /^devices/));
});

test('drift, ill health and misfit are found; a cause is for admins, and nothing for outsiders', async () => {
  const app = await anInstallation();
  const server = await scriptedHttpServer({ tools: [aTool('echo'), aTool('new')] });
  await connectTo(app, server);
  await app.owner('connection.test', SERVER);
  await server.stop();
  const { cause } = await app.owner('connection.test', SERVER);
  app.database().exec(`UPDATE connections SET misfit = 'region is required'`);
  const found = matching(/fault.*no longer fits/, /fault.*not be reached/, /warning.*changed/);

  const owners = await report(app.owner);
  expect(owners.slice(0, 3)).toEqual(found);
  expect(owners[1]).toContain(cause);
  const readers = await report(await app.addMember('reader'));
  expect(readers.slice(0, 3)).toEqual(found);
  expect(readers.slice(0, 3)).toEqual(
    Array(3).fill(expect.stringMatching(/^[^.]*\. Ask an admin/)),
  );
  await app.owner('account.add', { username: 'outsider' });
  expect(await report(app.as('outsider'))).toEqual(matching(/^use/, /^devices/));
});

test.each([
  [5, ['fault']],
  [100, ['warning']],
  [5000, []],
])('%i MiB free is %j', (mib, severities) => {
  expect(judgeSpace(mib * 1024 ** 2).findings.map(({ severity }) => severity)).toEqual(severities);
});

test('a check that breaks is a fault, and the next still runs', async () => {
  const broken = { id: 'a', title: 'A', examine: () => Promise.reject(new Error('/private')) };
  const sound = { id: 'b', title: 'B', examine: () => ({ summary: 'fine', findings: [] }) };
  const results = await runChecks([broken, sound], null);
  expect(results.map(({ state }) => state)).toEqual(['fault', 'ok']);
  expect(JSON.stringify(results)).not.toContain('/private');
});

test('with no service, it creates and mends nothing, and reports a damaged catalogue', async () => {
  const absent = join(scratchFolder(), 'absent');
  expect(lines(await examineAtRest(absent))).toEqual(matching(/fault.*braincat init/));
  expect(existsSync(absent)).toBe(false);

  const app = await anInstallation();
  await app.close();
  chmodSync(app.home, 0o750);
  expect(lines(await examineAtRest(app.home))[0]).toMatch(/^folder fault/);
  expect(statSync(app.home).mode & 0o777).toBe(0o750);
  chmodSync(app.home, 0o700);
  writeFileSync(join(app.home, CATALOGUE_FILE), 'no database'.repeat(100));
  expect(lines(await examineAtRest(app.home))).toEqual(
    matching(/^databases fault: catalogue.db is damaged/, /^catalogue fault/),
  );
});

test('it finds an index that disagrees with its table, as a backup does', async () => {
  const app = await anInstallation();
  await app.owner('profile.create', { name: 'mistyped' });
  await app.close();
  const file = join(app.home, CATALOGUE_FILE);
  const bytes = readFileSync(file);
  bytes.write('mistypes', bytes.indexOf('mistypedmistyped') + 'mistyped'.length);
  writeFileSync(file, bytes);
  expect(lines(await examineAtRest(app.home))[0]).toMatch(/^databases fault.*missing from index/);
});

test('the command exits 0 on warnings, and 1 on a fault', { timeout: 60_000 }, async () => {
  const cli = await anInstalledCli();
  await cli.serve();
  const { checks } = await cli.json(['doctor']);
  expect(checks[0].summary).toContain('is running');
  chmodSync(cli.home, 0o755);
  const { status, stdout } = await cli.run(['doctor']);
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/FAULT +Data folder .*\n +Run chmod 700/),
  ]);
});
