import { rmSync } from 'node:fs';
import { findActiveDevice, revokeDevice } from '#electron/access/devices.ts';
import { audit } from '#electron/audit/record.ts';
import { forgetDeviceToken } from '#electron/folder/device-tokens.ts';
import type { Context } from '#electron/dispatch/context.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import { backupsOf, canRestore, describeBackups } from './backups.ts';
import { type Edit, editBytes } from './edit.ts';
import { readBytes, textOf, writeBytes } from './files.ts';
import { HOSTS } from './known.ts';
import { findLink, type LinkRow, replacedBy } from './link-rows.ts';
import { ownPaths } from './own-entries.ts';
import { chooseFile, stampOf } from './plan.ts';
import { readHostConfig } from './read.ts';
import { parseDocument, valueAt } from './syntax.ts';

type Undone = Omit<Output<'host.disconnect'>, 'file'>;

function restore({ file, backup }: LinkRow): Undone {
  writeBytes(file, backup === null ? null : readBytes(backup));
  if (backup) rmSync(backup, { force: true });
  return { outcome: 'restored', message: `${file} is as it was before.` };
}

/** The entry that Connect wrote, and none that a person has added for another device. */
function pathsOfLink({ file, device }: LinkRow, text: string): string[][] {
  const document = parseDocument(text, file);
  const options = JSON.stringify(['--device', device]).slice(1, -1);
  return ownPaths(readHostConfig(text, file)).filter((path) =>
    JSON.stringify(valueAt(document, path)).includes(options),
  );
}

/** The replaced entries that the backup holds, where nothing has taken their place, by id. */
function restorable(
  link: LinkRow,
  backup: string,
  text: string,
): Map<string, NonNullable<Edit['add']>> {
  const saved = textOf(readBytes(backup));
  const [before, now] = [parseDocument(saved, backup), parseDocument(text, link.file)];
  const replaced = replacedBy(link);
  const entries = readHostConfig(saved).entries.filter(
    ({ id, path }) => replaced.includes(id) && valueAt(now, path) === undefined,
  );
  return new Map(
    entries.map(({ id, path }) => [id, { path, entry: valueAt(before, path) as object }]),
  );
}

/** Some hosts write to their file all the time, so undo cannot count on restoring it whole. */
function reverseEdit(home: string, link: LinkRow, bytes: Buffer | null): Undone {
  const { file } = link;
  const { syntax } = HOSTS[link.host];
  const remove = pathsOfLink(link, textOf(bytes));
  let edited = remove.length > 0 ? editBytes({ file, bytes }, syntax, { remove }) : bytes;
  const back: string[] = [];
  const spent = new Set(link.backup ? [link.backup] : []);
  try {
    for (const backup of edited ? backupsOf(home, file) : []) {
      for (const [id, add] of restorable(link, backup, textOf(edited))) {
        edited = editBytes({ file, bytes: edited }, syntax, { remove: [], add });
        back.push(id);
        spent.add(backup);
      }
    }
  } catch (error) {
    // What cannot be put back safely is named below, and stays in the backup.
    if (!(error instanceof Refusal)) throw error;
  }
  if (edited !== bytes) writeBytes(file, edited);

  const sentences = [`The Brain Catalogue entry was removed from ${file}.`];
  const missing = replacedBy(link).filter((id) => !back.includes(id));
  if (missing.length === 0) for (const backup of spent) rmSync(backup, { force: true });
  const backup = describeBackups(home, file);
  if (back.length > 0) sentences.push(`These were put back: ${back.join(', ')}.`);
  if (missing.length > 0) {
    const remedy = backup ? `Copy them from ${backup.file}.` : 'The backup is gone.';
    sentences.push(`These were not put back: ${missing.join(', ')}.`, remedy);
  } else if (backup?.plaintextKeys) {
    sentences.push(`An earlier backup still holds keys in plain text: ${backup.file}.`);
  }
  return { outcome: 'removed', message: sentences.join(' ') };
}

function undo(home: string, link: LinkRow): Undone {
  try {
    const bytes = readBytes(link.file);
    return canRestore(link, stampOf(bytes)) ? restore(link) : reverseEdit(home, link, bytes);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const message = `${error.message} Nothing was undone, and the device "${link.device}" was not revoked.`;
    throw new Refusal(error.code, message, error.details);
  }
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

  const undone = undo(home, link);
  // The name may have passed to another device since this one was revoked.
  if (!findActiveDevice(context, link.device)) forgetDeviceToken(home, link.device);
  return { file, ...undone, message: `${undone.message} The device is revoked.` };
}
