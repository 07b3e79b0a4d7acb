import { expect, onTestFinished, test } from 'vitest';
import { createLog } from '#electron/log.ts';
import { refused } from '#fixtures/installation.ts';
import { listenOnLoopback } from '#fixtures/servers/listen.ts';
import { Refusal } from '#shared/errors.ts';
import { type ConsentOptions, Consents, type Trip, TRIP_MS } from './consents.ts';

function someConsents(options: Partial<ConsentOptions> = {}) {
  const consents = new Consents({ clock: Date.now, log: createLog(null), port: 0, ...options });
  onTestFinished(() => consents.close());
  return consents;
}

const readCode = async (callback: URL) => callback.searchParams.get('code');
const land = (trip: Trip<unknown>, cookie = '') =>
  fetch(`${trip.redirectUri}?code=abc&state=${trip.state}`, { headers: { cookie } });

test('a trip returns once, and the port closes after the last one', async () => {
  const consents = someConsents();
  const [first, second] = await Promise.all([
    consents.begin('window', readCode),
    consents.begin('window', readCode),
  ]);
  expect((await land({ ...first, state: 'guessed' })).status).toBe(404);
  expect(first.status()).toEqual({ state: 'pending' });
  expect(await (await land(first)).text()).toContain('You can close this window');
  expect(first.status()).toEqual({ state: 'done', result: 'abc' });
  expect((await land(first)).status).toBe(404);
  second.cancel();
  await expect(land(second)).rejects.toThrow('fetch failed');
});

test('a trip that a browser began ends only in that browser', async () => {
  const consents = someConsents();
  const own = await consents.begin('browser', readCode);
  const passedOn = await consents.begin('browser', readCode);
  const cookie = own.request('https://example.com').mark!.cookie.split(';')[0];
  expect(await (await land(passedOn, cookie)).text()).toContain('another browser');
  expect(passedOn.status().state).toBe('failed');
  expect((await land(own, cookie)).status).toBe(200);
});

test('a late return is refused', async () => {
  let now = 0;
  const trip = await someConsents({ clock: () => now }).begin('window', readCode);
  now = TRIP_MS;
  expect(await (await land(trip)).text()).toContain('has expired');
});

test('a failure is shown as text', async () => {
  const trip = await someConsents().begin('cli', () =>
    Promise.reject(new Refusal('invalid', '<b>no</b>')),
  );
  expect(await (await land(trip)).text()).toContain('&#60;b&#62;no');
});

test('a port in use is named, and works once it is free', async () => {
  const other = await listenOnLoopback(() => {});
  const consents = someConsents({ port: other.port });
  const { message } = await refused('conflict', consents.begin('window', readCode));
  expect(message).toContain('BRAINCAT_CALLBACK_PORT');
  await other.stop();
  expect((await consents.begin('window', readCode)).redirectUri).toBe(consents.redirectUri);
});

test('with a public address, its server receives the redirect', async () => {
  const { origin } = await listenOnLoopback((...exchange) => void consents.receive(...exchange));
  const consents = someConsents({ publicUrl: origin });
  const trip = await consents.begin('cli', readCode);
  expect(trip.redirectUri).toBe(`${origin}/callback`);
  await land(trip);
  expect(trip.status()).toEqual({ state: 'done', result: 'abc' });
});
