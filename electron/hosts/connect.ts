import { rmSync } from 'node:fs';
import { createDevice, revokeDevice } from '#electron/access/devices.ts';
import { audit } from '#electron/audit/record.ts';
import {
  forgetDeviceToken,
  readDeviceToken,
  storeDeviceToken,
} from '#electron/folder/device-tokens.ts';
import type { Output, Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import { canRestore, describeBackups, saveBackup } from './backups.ts';
import { writeBytes } from './files.ts';
import { describeLink, type LinkFields, replacedBy, saveLink } from './link-rows.ts';
import { type HostContext, makePlan, type Plan, stampOf } from './plan.ts';

type Undo = Pick<LinkFields, 'backup' | 'writtenStamp'>;

/** Whether undo could still restore the file from before the earlier Connect. */
function keepsWayBack({ earlier, preview }: Plan): boolean {
  return !!earlier && canRestore(earlier, preview.stamp);
}

/** Connecting again keeps the way back to the first file, unless that was lost in between. */
function wayBack(plan: Plan, backup: string | null): Undo {
  const { earlier, after } = plan;
  if (!earlier) return { backup, writtenStamp: stampOf(after) };
  if (!keepsWayBack(plan)) return { backup, writtenStamp: null };
  return { backup: earlier.backup, writtenStamp: stampOf(after) };
}

/** Runs in a transaction, and writes the host's file last: a failure leaves all as it was. */
export function connectHost(
  context: HostContext,
  input: Parsed<'host.connect'>,
): Output<'host.connect'> {
  const { home } = context;
  const plan = makePlan(context, input);
  const { offer, earlier, before } = plan;
  const { name, file, device, replaceable } = plan.preview;
  const needed = replaceable.find(({ id, keep }) => keep && input.replace.includes(id));
  if (needed) throw new Refusal('conflict', `Leave "${needed.id}" in the file. ${needed.keep}`);

  if (earlier?.revokedAt === null) revokeDevice(context, { device: earlier.deviceId });
  const limit = { brain: offer.brainId, [offer.kind]: offer.id };
  const { id, token } = createDevice(context, { ...limit, name: device });
  const detail = { [offer.kind]: offer.name, replaced: input.replace.length };
  audit(context, 'host.connect', { target: name, detail });

  const replaced = new Set([...(earlier ? replacedBy(earlier) : []), ...input.replace]);
  const earlierToken = readDeviceToken(home, device);
  const backup = before && !keepsWayBack(plan) ? saveBackup(home, file, before) : null;
  try {
    const link = saveLink(context.store, {
      file,
      host: input.host,
      deviceId: id,
      kind: offer.kind,
      offeredName: offer.name,
      replaced: JSON.stringify([...replaced]),
      connectedAt: context.now,
      ...wayBack(plan, backup),
    });
    storeDeviceToken(home, device, token);
    const reply = {
      name,
      file,
      backup: describeBackups(home, file),
      ...describeLink(home, link, null),
    };
    writeBytes(file, plan.after);
    return reply;
  } catch (error) {
    if (backup) rmSync(backup, { force: true });
    if (earlierToken === null) forgetDeviceToken(home, device);
    else storeDeviceToken(home, device, earlierToken);
    throw error;
  }
}
