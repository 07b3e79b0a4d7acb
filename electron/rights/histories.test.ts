import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { anInstallation, type Installation } from '#fixtures/installation.ts';
import { aTool } from '#fixtures/manifests/builders.ts';
import { rights } from '#fixtures/scenario.ts';
import { type Right, RIGHTS } from '#shared/contract/grants.ts';
import { Refusal } from '#shared/errors.ts';

const PEOPLE = ['first', 'second'];
const PROFILES = ['billing', 'support'];
const GROUP = 'ops';
const MINUTE = 60_000;

/** The rules of access, written again without SQL or any of the service's code. */
class Model {
  now = Date.UTC(2030, 0, 1);
  roles = new Map<string, string>(PEOPLE.map((user) => [user, 'reader']));
  off = new Set<string>();
  groupLapses = new Map<string, number>();
  grants = new Map<string, { held: Right[]; until: number }>();

  origin(user: string, profile: string, right: Right) {
    if (this.off.has(user) || !this.roles.has(user)) return undefined;
    const gives = (subject: string) => {
      const grant = this.grants.get(`${profile} ${subject}`);
      return !!grant && grant.until > this.now && grant.held.includes(right);
    };
    if (gives(user)) return 'direct';
    const inGroup = (this.groupLapses.get(user) ?? 0) > this.now;
    const byRole = this.roles.get(user) === 'admin' && right !== 'use';
    return byRole || gives('everyone') || (inGroup && gives(GROUP)) ? 'inherited' : undefined;
  }

  obstacle(user: string, profile: string) {
    if (this.off.has(user)) return 'account';
    if (!this.roles.has(user)) return 'membership';
    if (!this.origin(user, profile, 'use')) return 'use';
    if (this.off.has(profile)) return 'profile';
    return this.off.has('notes') ? 'connection_disabled' : null;
  }
}

const person = fc.constantFrom(...PEOPLE);
const minutes = fc.constantFrom(5, 10, 15);
const kind = <Kind extends string>(name: Kind) => fc.constant(name);
const anEvent = fc.oneof(
  fc.record({ kind: kind('role'), user: person, role: fc.constantFrom('reader', 'admin', null) }),
  fc.record({ kind: kind('group'), user: person, minutes: fc.option(minutes) }),
  fc.record({ kind: kind('switch'), name: fc.constantFrom(...PEOPLE, ...PROFILES, 'notes') }),
  fc.record({ kind: kind('wait'), minutes }),
  {
    weight: 3,
    arbitrary: fc.record({
      kind: kind('grant'),
      profile: fc.constantFrom(...PROFILES),
      to: fc.constantFrom(...PEOPLE, GROUP, 'everyone'),
      held: fc.subarray([...RIGHTS]),
      minutes: fc.option(minutes, { freq: 2 }),
    }),
  },
);
type Event = typeof anEvent extends fc.Arbitrary<infer Value> ? Value : never;

async function flip(app: Installation, model: Model, name: string) {
  const enabled = model.off.delete(name);
  if (!enabled) model.off.add(name);
  if (name === 'notes') return app.owner('connection.update', { connection: name, enabled });
  if (PROFILES.includes(name)) return app.owner('profile.update', { profile: name, enabled });
  return app.owner(enabled ? 'account.enable' : 'account.disable', { user: name });
}

async function grant(app: Installation, model: Model, event: Event & { kind: 'grant' }) {
  const { profile, to, held } = event;
  if (PEOPLE.includes(to) && !model.roles.has(to)) return;
  const until = model.now + (event.minutes ?? Infinity) * MINUTE;
  model.grants.set(`${profile} ${to}`, { held, until });
  await app.owner('grant.set', {
    profile,
    subject: to === 'everyone' ? { kind: to } : { kind: to === GROUP ? 'group' : 'user', name: to },
    rights: rights(...held),
    expiresAt: event.minutes ? new Date(until).toISOString() : null,
  });
}

async function setRole(app: Installation, model: Model, { user, role }: Event & { kind: 'role' }) {
  if (role && !model.off.has(user)) {
    model.roles.set(user, role);
    await app.owner('member.set', { user, role });
  } else if (!role && model.roles.delete(user)) {
    for (const profile of PROFILES) model.grants.delete(`${profile} ${user}`);
    await app.owner('member.remove', { user });
  }
}

async function play(app: Installation, model: Model, event: Event) {
  if (event.kind === 'wait') model.now += event.minutes * MINUTE;
  if (event.kind === 'switch') await flip(app, model, event.name);
  if (event.kind === 'grant') await grant(app, model, event);
  if (event.kind === 'role') await setRole(app, model, event);
  if (event.kind === 'group') {
    const lapse = model.now + (event.minutes ?? 0) * MINUTE;
    model.groupLapses.set(event.user, lapse);
    const sql = 'REPLACE INTO account_groups SELECT id, ?, ? FROM accounts WHERE name = ?';
    app.database().prepare(sql).run(GROUP, lapse, event.user);
  }
}

function unlessRefused(error: unknown) {
  if (!(error instanceof Refusal) || error.code === 'internal') throw error;
  return null;
}

async function compare(app: Installation, model: Model, seen: Set<string | null>) {
  const matrix = await app.owner('rights.matrix', {});
  for (const user of PEOPLE) {
    const row = matrix.people.find(({ name }) => name === user);
    expect(row?.role).toBe(model.roles.get(user));
    for (const [column, profile] of PROFILES.entries()) {
      const origins = RIGHTS.map((right) => model.origin(user, profile, right));
      expect(RIGHTS.map((right) => row?.cells[column]?.[right])).toEqual(origins);
      const own = await app.as(user)('profile.get', { profile }).catch(unlessRefused);
      expect(RIGHTS.map((right) => !!own?.rights[right])).toEqual(origins.map(Boolean));

      const question = { user, profile, connection: 'notes', tool: 'search' };
      const { allowed, failedAt } = await app.owner('rights.explain', question);
      const page = await app.as(user)('tools.inspect', { profile }).catch(unlessRefused);
      expect(failedAt).toBe(model.obstacle(user, profile));
      expect(page?.total === 1).toBe(allowed);
      seen.add(failedAt);
    }
  }
}

const EVERY_OBSTACLE: Event[] = [
  { kind: 'grant', profile: 'support', to: 'everyone', held: ['use'], minutes: null },
  { kind: 'switch', name: 'notes' },
  { kind: 'switch', name: 'support' },
  { kind: 'switch', name: 'first' },
  { kind: 'role', user: 'second', role: null },
];

const GROUP_LAPSES_THEN_GRANT_EXPIRES: Event[] = [
  { kind: 'grant', profile: 'support', to: GROUP, held: ['use'], minutes: 10 },
  { kind: 'group', user: 'first', minutes: 5 },
  { kind: 'group', user: 'second', minutes: 15 },
  { kind: 'wait', minutes: 5 },
  { kind: 'wait', minutes: 5 },
];

test('rights, the matrix, explain and discovery follow the model through any history', async () => {
  const seen = new Set<string | null>();
  const histories = fc.array(anEvent, { maxLength: 30, size: 'max' });
  const property = fc.asyncProperty(histories, async (history) => {
    const model = new Model();
    const app = await anInstallation({ clock: () => model.now });
    await app.connect('notes', { tools: [aTool('search')] });
    for (const user of PEOPLE) await app.addMember(user);
    for (const name of PROFILES)
      await app.owner('profile.create', { name, connections: ['notes'] });
    for (const event of history) {
      await play(app, model, event);
      await compare(app, model, seen);
    }
    await app.close();
  });
  await fc.assert(property, {
    seed: 3,
    numRuns: 10,
    examples: [[EVERY_OBSTACLE], [GROUP_LAPSES_THEN_GRANT_EXPIRES]],
  });
  expect(seen).toEqual(
    new Set([null, 'account', 'membership', 'use', 'profile', 'connection_disabled']),
  );
}, 120_000);
