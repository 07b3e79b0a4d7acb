import { rmSync } from 'node:fs';
import { findActiveDevice, revokeDevice } from '#electron/access/devices.ts';
import { audit } from '#electron/audit/record.ts';
import { forgetDeviceToken } from '#electron/folder/device-tokens.ts';
import type { Context } from '#electron/dispatch/context.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import { canRestore, describeBackups } from './backups.ts';
import { type Edit, editBytes } from './edit.ts';
import { readBytes, textOf, writeBytes } from './files.ts';
import { HOSTS } from './known.ts';
import { findLink, type LinkRow, replacedBy } from './link-rows.ts';
import { chooseFile, ownPaths, stampOf } from './plan.ts';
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
function restorable(link: LinkRow, text: string): Map<string, NonNullable<Edit['add']>> {
  const { file, backup } = link;
  const saved = textOf(backup === null ? null : readBytes(backup));
  const [before, now] = [parseDocument(saved, backup ?? ''), parseDocument(text, file)];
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
  try {
    for (const [id, add] of edited ? restorable(link, textOf(edited)) : []) {
      edited = editBytes({ file, bytes: edited }, syntax, { remove: [], add });
      back.push(id);
    }
  } catch (error) {
    // What cannot be put back safely is named below, and stays in the backup.
    if (!(error instanceof Refusal)) throw error;
  }
  if (edited !== bytes) writeBytes(file, edited);

  const sentences = [`The Brain Catalogue entry was removed from ${file}.`];
  const missing = replacedBy(link).filter((id) => !back.includes(id));
  if (missing.length === 0 && link.backup) rmSync(link.backup, { force: true });
  const backup = describeBackups(home, file);
  if (back.length > 0) sentences.push(`These were put back: ${back.join(', ')}.`);
  if (missing.length > 0) {
    const remedy = backup ? `Copy them from ${backup.file}.` : 'The backup is gone.';
    sentences.push(`These were not put back: ${missing.join(', ')}.`, remedy);
  }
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
  const undone = canRestore(link, stampOf(bytes)) ? restore(link) : reverseEdit(home, link, bytes);
  // The name may have passed to another device since this one was revoked.
  if (!findActiveDevice(context, link.device)) forgetDeviceToken(home, link.device);
  return { file, ...undone, message: `${undone.message} The device is revoked.` };
}
