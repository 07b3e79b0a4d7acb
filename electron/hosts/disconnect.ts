import { existsSync, rmSync } from 'node:fs';
import { findActiveDevice, revokeDevice } from '#electron/access/devices.ts';
import { audit } from '#electron/audit/record.ts';
import { forgetDeviceToken } from '#electron/cli/device-tokens.ts';
import type { Context } from '#electron/dispatch/context.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import { describeBackups } from './backups.ts';
import { editBytes } from './edit.ts';
import { readBytes, textOf, writeBytes } from './files.ts';
import { HOSTS } from './known.ts';
import { findLink, type LinkRow, replacedBy } from './link-rows.ts';
import { chooseFile, ownPaths, stampOf } from './plan.ts';
import { readHostConfig } from './read.ts';

type Undone = Omit<Output<'host.disconnect'>, 'file'>;

function restore({ file, backup }: LinkRow): Undone {
  writeBytes(file, backup === null ? null : readBytes(backup));
  if (backup) rmSync(backup, { force: true });
  return { outcome: 'restored', message: `${file} is as it was before.` };
}

function removeOwnEntry(home: string, link: LinkRow, bytes: Buffer | null): Undone {
  const { file, host } = link;
  const remove = ownPaths(readHostConfig(textOf(bytes), file));
  if (remove.length > 0)
    writeBytes(file, editBytes({ file, bytes }, HOSTS[host].syntax, { remove }));
  const cause =
    link.writtenStamp === stampOf(bytes) ? 'Its backup is gone' : 'It has changed since';
  const sentences = [`Only the Brain Catalogue entry was removed from ${file}. ${cause}.`];
  const replaced = replacedBy(link).join(', ');
  if (!replaced && link.backup) rmSync(link.backup, { force: true });
  const backup = describeBackups(home, file);
  if (replaced) sentences.push(`These were not put back: ${replaced}.`);
  if (replaced && backup) sentences.push(`Copy them from ${backup.file}.`);
  return { outcome: 'removed', message: sentences.join(' ') };
}

/** Runs in a transaction, so a file that cannot be written keeps its device. */
export function disconnectHost(
  context: Context,
  home: string,
  input: Parsed<'host.disconnect'>,
): Output<'host.disconnect'> {
  const { name } = HOSTS[input.host];
  const file = chooseFile(context, input);
  const link = findLink(context.store, file);
  if (!link) throw new Refusal('not_found', `${name} is not connected in ${file}.`);
  if (link.revokedAt === null) revokeDevice(context, { device: link.deviceId });
  context.store.run('DELETE FROM host_links WHERE file = ?', file);
  audit(context, 'host.disconnect', { target: name });

  const bytes = readBytes(file);
  const hasWayBack = link.backup === null || existsSync(link.backup);
  const isUntouched = link.writtenStamp === stampOf(bytes);
  const undone = hasWayBack && isUntouched ? restore(link) : removeOwnEntry(home, link, bytes);
  // The name may have passed to another device since this one was revoked.
  if (!findActiveDevice(context, link.device)) forgetDeviceToken(home, link.device);
  return { file, ...undone, message: `${undone.message} The device is revoked.` };
}
