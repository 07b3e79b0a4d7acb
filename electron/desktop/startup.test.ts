import { appendFileSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { scratchFolder } from '#fixtures/scratch.ts';
import { launchOf, recordLaunch } from '../folder/launch.ts';
import { loginItem, type LoginOptions } from './login-item.ts';
import { Preferences } from './preferences.ts';

const launch = { command: '/opt/my app/100%$', args: [] };

function options(platform: NodeJS.Platform, env: NodeJS.ProcessEnv = {}, isPackaged = true) {
  const app = { isPackaged, getLoginItemSettings: vi.fn(), setLoginItemSettings: vi.fn() };
  return { app, launch, platform, env, home: '/data' } satisfies LoginOptions;
}

test.each([
  [false, { command: '/opt/app', args: ['/source'] }],
  [true, { command: '/opt/app', args: [] }],
])('records how it starts, in private (packaged: %s)', (isPackaged, expected) => {
  const home = scratchFolder();
  recordLaunch(home, launchOf({ isPackaged, execPath: '/opt/app', appPath: '/source' }));
  const file = join(home, 'desktop.json');
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual(expected);
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test('Linux gets an autostart entry, which the desktop may switch off', () => {
  const config = scratchFolder();
  const file = join(config, 'autostart/brain-catalogue.desktop');
  const item = loginItem(options('linux', { XDG_CONFIG_HOME: config, BRAINCAT_HOME: 'data' }));
  const preferences = new Preferences(new Map(), item, 'linux');
  expect(preferences.update({})).toEqual({ startAtLogin: false, closeToTray: true });
  expect(preferences.update({ startAtLogin: true, closeToTray: false })).toEqual({
    startAtLogin: true,
    closeToTray: false,
  });
  expect(readFileSync(file, 'utf8')).toContain(
    String.raw`Exec="env" "BRAINCAT_HOME=/data" "/opt/my app/100%%\\$" "--hidden"`,
  );
  appendFileSync(file, 'Hidden=true\n');
  expect(preferences.update({}).startAtLogin).toBe(false);
  preferences.update({ startAtLogin: false });
  expect(existsSync(file)).toBe(false);
  expect(() => preferences.update({ startAtLogin: 'yes' })).toThrow('boolean');
});

test('Windows starts it hidden, and may have switched it off', () => {
  const windows = options('win32');
  const item = loginItem(windows)!;
  item.set(true);
  expect(windows.app.setLoginItemSettings).toHaveBeenCalledWith({
    path: launch.command,
    args: ['--hidden'],
    openAtLogin: true,
  });
  windows.app.getLoginItemSettings.mockReturnValue({
    openAtLogin: true,
    executableWillLaunchAtLogin: false,
  });
  expect(item.isOn()).toBe(false);
});

test('no login item is offered that would start something else', () => {
  expect(loginItem(options('darwin'))).not.toBeNull();
  expect(loginItem(options('darwin', {}, false))).toBeNull();
  expect(loginItem(options('win32', { BRAINCAT_HOME: '/data' }))).toBeNull();
});
