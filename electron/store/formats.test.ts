import { cpSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { checkBackup } from '#electron/backup/check.ts';
import { keyFromPassphrase } from '#electron/vault/opening.ts';
import { secretsUnder } from '#electron/vault/secrets.ts';
import {
  CURRENT_FORMAT,
  type Expected,
  EXPECTED_FILE,
  folderOfFormat,
  FORMATS_FOLDER,
} from '#fixtures/formats/stored.ts';
import { Installation } from '#fixtures/installation.ts';
import { scratchFolder } from '#fixtures/scratch.ts';
import { CATALOGUE_FILE } from './files.ts';
import { openCatalogue } from './open.ts';

const STORED = globSync('catalogue-*', { cwd: FORMATS_FOLDER });

function copyOf(format: string) {
  const home = scratchFolder();
  cpSync(folderOfFormat(format), home, { recursive: true });
  return home;
}

test('the current format has a stored copy', () => {
  expect(STORED, 'Run "node fixtures/formats/make.ts".').toContain(CURRENT_FORMAT);
});

test.each(STORED)('%s opens whole', async (format) => {
  const home = copyOf(format);
  const expected: Expected = JSON.parse(readFileSync(join(home, EXPECTED_FILE), 'utf8'));
  const app = new Installation(home, { clock: () => expected.madeAt });
  // A reply may have gained fields since.
  for (const { method, input, reply } of expected.reads) {
    expect(await app.owner(method, input), method).toMatchObject(reply);
  }

  await app.visitor()('session.signIn', { username: 'owner', password: expected.password });
  const { tools } = await app.withToken(expected.deviceToken)('tools.list', { profiles: ['all'] });
  expect(tools.map(({ name }) => name)).toContain('notes__echo');
  expect((await app.owner('audit.verify', {})).intact).toBe(true);
  // A copy of the call log would outlast its retention.
  expect(globSync('backups/calls*', { cwd: home })).toEqual([]);

  const store = openCatalogue(home, true);
  onTestFinished(() => store.close());
  const key = await keyFromPassphrase(store, expected.passphrase);
  const { connectionId: id, name, value } = expected.secret;
  expect(
    secretsUnder(store, () => key!.bytes).get({ kind: 'connection', id, alias: null }, name),
  ).toBe(value);
});

// It fails if a migration was changed, and not added, since the format was stored.
test.each(STORED)('%s passes the check of a restore', async (format) => {
  const checked = await checkBackup(join(copyOf(format), CATALOGUE_FILE));
  expect(checked).toMatchObject({ owner: 'owner', auditFault: null });
});
