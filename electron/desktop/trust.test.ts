import { describe, expect, it } from 'vitest';
import { APP_ADDRESS, isPermitted, isTrustedSender, webLink } from './trust.ts';

describe('IPC senders', () => {
  it('trusts the top frame while it shows the app', () => {
    const top = { url: `${APP_ADDRESS}#/devices` };
    expect(isTrustedSender(top, top)).toBe(true);
  });

  it('refuses another frame, even at the same address, and a frame that has gone', () => {
    const top = { url: APP_ADDRESS };
    expect(isTrustedSender({ url: APP_ADDRESS }, top)).toBe(false);
    expect(isTrustedSender(null, top)).toBe(false);
  });

  it.each(['https://example.test/', 'braincat://app.example.test/', 'file:///app/', ''])(
    'refuses the top frame at %j',
    (url) => {
      const top = { url };
      expect(isTrustedSender(top, top)).toBe(false);
    },
  );
});

it('permits only the app, and only to write to the clipboard', () => {
  expect(isPermitted('clipboard-sanitized-write', APP_ADDRESS)).toBe(true);
  expect(isPermitted('clipboard-sanitized-write', 'https://example.test/')).toBe(false);
  for (const permission of ['clipboard-read', 'media', 'geolocation', 'openExternal']) {
    expect(isPermitted(permission, APP_ADDRESS)).toBe(false);
  }
});

describe('links', () => {
  it('passes web links on, normalised', () => {
    expect(webLink('HTTPS://example.test/a b')).toBe('https://example.test/a%20b');
    expect(webLink('http://127.0.0.1:8787/')).toBe('http://127.0.0.1:8787/');
  });

  it.each(['file:///bin/sh', 'javascript:1', 'smb://host/x', APP_ADDRESS, '--flag', ''])(
    'opens nothing for %j',
    (address) => expect(webLink(address)).toBeNull(),
  );
});
