import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CATALOGUE_FILE } from '#electron/store/files.ts';
import { CALLERS, OWNER, type Row, type Who } from '#fixtures/access/row.ts';
import { furnish } from '#fixtures/access/world.ts';
import { anInstallation, Installation } from '#fixtures/installation.ts';
import { scratchFolder } from '#fixtures/scratch.ts';
import { contract, type MethodName } from '#shared/contract/index.ts';
import type { Method } from '#shared/contract/method.ts';
import type { Credentials } from './types.ts';

type AnyRow = Row<MethodName>;

const files = import.meta.glob<{ rows?: object }>('../../fixtures/access/*.ts', { eager: true });
const rows = Object.values(files).flatMap((file) => Object.entries(file.rows ?? {}));

async function snapshot(app: Installation) {
  await app.close();
  return readFileSync(join(app.home, CATALOGUE_FILE));
}

function reopen(catalogue: Buffer) {
  const home = scratchFolder();
  writeFileSync(join(home, CATALOGUE_FILE), catalogue);
  return new Installation(home);
}

async function furnished() {
  const app = await anInstallation();
  const deviceToken = await furnish(app);
  return { deviceToken, catalogue: await snapshot(app) };
}

let base: ReturnType<typeof furnished> | undefined;

function credentialsOf(who: Who, app: Installation, deviceToken: string): Credentials {
  if (who === 'signedOut') return { via: 'window', token: null };
  if (who === 'unpaired') return { via: 'socket', token: null };
  if (who === 'device') return { via: 'socket', token: deviceToken };
  if (who === 'operator') return { via: 'socket', token: app.service.operatorToken };
  return { via: 'window', token: who };
}

function expectedOf(who: Who, row: AnyRow, method: Method, input: object) {
  if (row.allowed.includes(who)) return row.ends ?? 'allowed';
  if (row.except?.[who]) return row.except[who];
  if (who === 'signedOut' || who === 'unpaired') return 'unauthenticated';
  const isStranger = who === 'outsider' || OWNER.some((owner) => owner === who);
  const isAdmitted = method.callers.includes(who === 'operator' ? who : 'person');
  return isStranger && isAdmitted && 'brain' in input ? 'not_found' : 'forbidden';
}

test('every method of the contract has one row', () => {
  expect(rows.map(([name]) => name).sort()).toEqual(Object.keys(contract).sort());
});

test.each(rows)('who may use %s', async (name, row: AnyRow) => {
  const { catalogue, deviceToken } = await (base ??= furnished());
  async function prepare() {
    const app = reopen(catalogue);
    const world = { app, admin: app.as('admin'), device: app.withToken(deviceToken) };
    return { app, input: typeof row.input === 'function' ? await row.input(world) : row.input };
  }

  const seen: Record<string, string> = {};
  const expected: Record<string, string> = {};
  let state: Awaited<ReturnType<typeof prepare>> | undefined;
  for (const who of CALLERS) {
    const { app, input } = (state ??= await prepare());
    const method = contract[name as MethodName];
    const entries = app.database().prepare('SELECT count(*) FROM audit').pluck();
    const before = entries.get();
    const { body } = await app.service.dispatch(credentialsOf(who, app, deviceToken), name, input);
    seen[who] = JSON.parse(body).error?.code ?? 'allowed';
    expected[who] = expectedOf(who, row, method, input);
    if (!row.allowed.includes(who)) expect(entries.get(), `${who} changed something`).toBe(before);
    else if (method.effect !== 'read') state = undefined;
  }
  expect(seen).toEqual(expected);
});
