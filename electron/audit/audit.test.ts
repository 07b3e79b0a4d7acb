import Database from 'better-sqlite3';
import { describe, expect, test, vi } from 'vitest';
import { appendAudit } from '#electron/store/audit-chain.ts';
import { Store } from '#electron/store/store.ts';
import { anInstallation, type Installation, refused } from '#fixtures/installation.ts';
import { auditExport, fullAuditPage } from '#shared/audit.ts';
import type { AuditSelection, ExportFormat } from '#shared/contract/audit.ts';
import { summarise } from './sentences.ts';

const installation = true;

function append(app: Installation, count: number) {
  const store = new Store(app.database());
  const facts = { at: app.now, brainId: null, actor: '', via: 'service', detail: '{}' };
  store.transaction(() => {
    for (let n = 0; n < count; n++)
      appendAudit(store, { ...facts, action: 'a.b', target: `t${n}` });
  });
}

async function exported(app: Installation, selection: AuditSelection, format: ExportFormat) {
  const pieces = [];
  for await (const { text } of auditExport(app.owner, selection, format)) pieces.push(text);
  return pieces;
}

describe('verify', () => {
  test.each([
    ["UPDATE audit SET actor = 'admin' WHERE sequence IN (3, 5)", 'altered', 3],
    ["UPDATE audit SET brain_id = 'other' WHERE sequence = 4", 'altered', 4],
    ['UPDATE audit SET sequence = 0 WHERE sequence = 5', 'altered', 0],
    ['DELETE FROM audit WHERE sequence = 1', 'missing', 1],
    ['DELETE FROM audit WHERE sequence = 1001', 'missing', 1001],
    ['DELETE FROM audit WHERE sequence > 1000', 'cut_off', 1001],
    ['DELETE FROM audit', 'cut_off', 1],
  ])('%s is found', async (sql, kind, sequence) => {
    const app = await anInstallation();
    append(app, 1010);
    expect(await app.owner('audit.verify', {})).toMatchObject({ intact: true, fault: null });
    app.database().exec(sql);
    expect(await app.owner('audit.verify', {})).toMatchObject({
      intact: false,
      fault: { kind, sequence },
    });
  });

  test('a kept head is found as the chain grows, and missed after a rollback', async () => {
    const app = await anInstallation();
    await app.addMember('reader');
    const { head, entries } = await app.owner('audit.verify', {});
    append(app, 3);
    const later = await app.owner('audit.verify', { head: ` ${head.toUpperCase()}\n` });
    expect(later).toMatchObject({ intact: true, keptAt: entries, entries: entries + 3 });

    app.database().exec(`DELETE FROM audit WHERE sequence >= ${entries};
      UPDATE sqlite_sequence SET seq = ${entries - 1} WHERE name = 'audit'`);
    expect((await app.owner('audit.verify', {})).intact).toBe(true);
    expect((await app.owner('audit.verify', { head })).fault?.kind).toBe('head_absent');
    await refused('invalid', app.owner('audit.verify', { head: 'abc' }));
  });

  test('a change is served while it runs, and is verified too', async () => {
    const app = await anInstallation();
    append(app, 2500);
    const { entries } = await app.owner('audit.verify', {});
    const running = app.owner('audit.verify', {});
    await app.owner('environment.add', { name: 'live' });
    expect(await running).toMatchObject({ intact: true, entries: entries + 1 });
  });
});

describe('list', () => {
  test("admins read their Brain's entries, and the owner the installation's", async () => {
    const app = await anInstallation();
    const admin = await app.addMember('admin', 'admin');
    const reader = await app.addMember('reader');
    const actions = async (selection: AuditSelection) =>
      (await app.owner('audit.list', selection)).entries.map(({ action }) => action);

    expect((await admin('audit.list', {})).entries[0]).toMatchObject({ target: 'reader' });
    expect(await actions({})).not.toContain('account.add');
    expect(await actions({ installation })).toContain('account.add');
    expect(await actions({ installation })).not.toContain('member.set');
    await refused('forbidden', reader('audit.list', {}));
    await refused('forbidden', reader('audit.export', { format: 'csv' }));
    await refused('forbidden', admin('audit.list', { installation }));
    await refused('forbidden', admin('audit.verify', {}));
  });

  test('each filter narrows it', async () => {
    const app = await anInstallation();
    const admin = await app.addMember('admin', 'admin');
    app.advance(60_000);
    const since = new Date(app.now).toISOString();
    await admin('environment.add', { name: 'Étage 100%' });
    const targets = async (selection: AuditSelection) =>
      (await admin('audit.list', selection)).entries.map(({ target }) => target);

    const filters = [{ actor: 'ADMIN' }, { action: 'environment' }, { text: 'étage' }, { since }];
    for (const filter of [...filters, { text: '%' }, { text: 'admin added the environment' }]) {
      expect(await targets(filter)).toEqual(['Étage 100%']);
    }
    expect(await targets({ until: since, via: 'cli' })).toEqual(['admin', 'main']);
    expect(await targets({ via: 'browser' })).toEqual([]);
    expect(await targets({ action: 'env' })).toEqual([]);
    await refused('invalid', admin('audit.list', { since, until: since }));
  });

  test('a page is one range of an index, and a long search hands back its place', async () => {
    const app = await anInstallation();
    append(app, 6000);
    const prepare = vi.spyOn(Database.prototype, 'prepare');
    const first = await app.owner('audit.list', { installation });
    const reads = prepare.mock.calls.map(([sql]) => sql).filter((sql) => sql.includes('audit'));
    prepare.mockRestore();
    const plans = reads.flatMap((sql) =>
      app.database().prepare(`EXPLAIN QUERY PLAN ${sql}`).all(null, 9),
    );
    expect(plans).toMatchObject([
      { detail: expect.stringContaining('(brain_id=? AND sequence<?)') },
    ]);

    append(app, 1);
    const second = await app.owner('audit.list', { installation, before: first.next ?? 0 });
    expect([first.entries.at(-1)?.target, second.entries[0]?.target]).toEqual(['t5950', 't5949']);

    const search = { installation, action: 'installation.create' };
    expect(await app.owner('audit.list', search)).toEqual({
      entries: [],
      next: expect.any(Number),
    });
    expect(await fullAuditPage(app.owner, search, 50)).toMatchObject({ entries: [{}], next: null });
  });

  test('an entry whose detail was mangled is still shown', async () => {
    const app = await anInstallation();
    app.database().exec("UPDATE audit SET detail = '{'");
    expect((await app.owner('audit.list', {})).entries[0]?.detail).toEqual({ unreadable: '{' });
  });
});

describe('export', () => {
  test('comes in pieces that make one file', async () => {
    const app = await anInstallation();
    append(app, 2100);
    const selection = { installation, action: 'a' };
    const pieces = await exported(app, selection, 'jsonl');
    const lines = pieces.join('').trimEnd().split('\n');
    expect(pieces).toHaveLength(3);
    expect(lines.map((line) => JSON.parse(line).target)).toEqual(
      Array.from({ length: 2100 }, (_, n) => `t${2099 - n}`),
    );
    const rows = (await exported(app, selection, 'csv')).join('').trimEnd().split('\r\n');
    expect(rows).toHaveLength(2101);
    expect(rows[0]).toMatch(/^\uFEFF"sequence","at"/);
  });

  test.each(['=1+1', '+1', '-1', '@SUM(A1)'])('%s stays text in a spreadsheet', async (name) => {
    const app = await anInstallation();
    await app.owner('environment.add', { name });
    expect((await exported(app, {}, 'csv')).join('')).toContain(`,"'${name}",`);
  });
});

test.each([
  ['definition.register', {}, 'registered the connector "x"'],
  ['profile.create', {}, 'created the tool group "x"'],
  ['oidc.link', {}, 'linked the account "x" to the sign-in provider'],
  ['brain.rename', { from: 'w' }, 'renamed the Brain "w" to "x"'],
  ['connection.add', { personal: true }, 'added a personal connection'],
  ['oauth.signIn', { personal: true }, 'signed a personal connection in'],
  ['connection.health', { state: 'unreachable' }, 'found the connection "x" unreachable'],
  ['approval.deny', { tool: 'send' }, 'denied a call to "send" on the connection "x"'],
  ['widget.remove', {}, 'removed the widget "x"'],
  ['widget.spin', {}, 'did widget.spin on "x"'],
  ['constructor', {}, 'did constructor on "x"'],
  [
    'grant.set',
    { subject: { kind: 'group', name: 'ops' }, rights: { use: true, share: true } },
    'gave the group ops Use, Share on "x"',
  ],
  [
    'grant.set',
    { subject: { kind: 'workflow', name: 'Daily Use', version: 2 }, rights: { use: true } },
    'gave version 2 of the Workflow "Daily Use" Use on "x"',
  ],
])('%s reads as a sentence', (action, detail, sentence) => {
  expect(summarise(action, 'x', detail)).toBe(sentence);
});
