import { requireOwner } from '#electron/access/account-rows.ts';
import { audit } from '#electron/audit/record.ts';
import type { Context, Handlers, TaskContext } from '#electron/dispatch/context.ts';
import type { Parts } from '#electron/parts.ts';
import { countSecrets } from '#electron/vault/secrets.ts';
import type { hostMethods } from '#shared/contract/hosts.ts';
import type { Parsed } from '#shared/contract/index.ts';
import type { Done } from '#shared/contract/method.ts';
import { Refusal } from '#shared/errors.ts';
import { deleteBackups, describeBackups } from './backups.ts';
import { connectHost } from './connect.ts';
import { disconnectHost } from './disconnect.ts';
import { HOSTS } from './known.ts';
import { bridgeLaunch } from './launch.ts';
import { listHosts } from './list.ts';
import { chooseFile, type HostContext, makePlan } from './plan.ts';

function deleteBackup(context: Context, home: string, input: Parsed<'host.deleteBackup'>): Done {
  const file = chooseFile(context, input);
  if (!describeBackups(home, file)) throw new Refusal('not_found', `${file} has no backup.`);
  audit(context, 'host.deleteBackup', { target: HOSTS[input.host].name });
  deleteBackups(home, file);
  return {};
}

export function hostHandlers({ home, vault }: Parts): Handlers<keyof typeof hostMethods> {
  /** The data folder, for the one account that may touch the OS user's files. */
  function admit(context: Context): string {
    requireOwner(context, 'read or change the hosts on this machine');
    if (home === null) throw new Refusal('not_found', 'Nothing is set up. Run "braincat init".');
    return home;
  }

  async function prepare(task: TaskContext): Promise<Omit<HostContext, keyof Context>> {
    const folder = admit(task);
    try {
      return { home: folder, secrets: countSecrets(task.store) > 0 ? await vault.open() : null };
    } catch (error) {
      if (error instanceof Refusal && error.code === 'locked')
        return { home: folder, secrets: null };
      throw error;
    }
  }

  return {
    'host.list': (context) => {
      const folder = admit(context);
      return { hosts: listHosts(context.store, folder), launch: bridgeLaunch(folder, []) };
    },
    'host.preview': async (task, input) => {
      const prepared = await prepare(task);
      return makePlan({ ...task.afresh(), ...prepared }, input).preview;
    },
    'host.connect': async (task, input) => {
      const prepared = await prepare(task);
      return task.commit((context) => connectHost({ ...context, ...prepared }, input));
    },
    'host.disconnect': (context, input) => disconnectHost(context, admit(context), input),
    'host.deleteBackup': (context, input) => deleteBackup(context, admit(context), input),
  };
}
