import { requireOwner } from '#electron/access/account-rows.ts';
import type { Prober } from '#electron/connect/prober.ts';
import type { Handlers } from '#electron/dispatch/context.ts';
import { addRemoteServer } from '#electron/lanes/add-remote.ts';
import { requireMayAddServer } from '#electron/lanes/policy.ts';
import type { Parts } from '#electron/parts.ts';
import { isDamage } from '#electron/store/faults.ts';
import type { registryMethods } from '#shared/contract/registry.ts';
import type { Community } from './community.ts';
import type { Entry } from './entry.ts';
import { removeMirrorFile } from './mirror-file.ts';
import { configure, showSettings } from './settings.ts';

export interface Registry {
  handlers: Handlers<keyof typeof registryMethods>;
  close(): Promise<void>;
}

/** Loads, opens and contacts nothing until it is used. */
export function createRegistry(parts: Parts, prober: Prober): Registry {
  let opened: Promise<Community> | undefined;
  let closing: Promise<unknown> = Promise.resolve();

  function community(): Promise<Community> {
    return (opened ??= closing
      .then(() => import('./community.ts'))
      .then(({ Community }) => new Community(parts))
      .catch((error: unknown) => {
        opened = undefined;
        throw error;
      }));
  }

  async function close(): Promise<void> {
    closing = Promise.allSettled([closing, opened?.then((current) => current.close())]);
    opened = undefined;
    await closing;
  }

  function discard(): void {
    closing = Promise.allSettled([close().then(() => removeMirrorFile(parts.home))]);
  }

  /** The mirror is only a copy, so one that turns out to be damaged is made again. */
  async function withCommunity<Result>(
    work: (current: Community) => Result | Promise<Result>,
  ): Promise<Result> {
    const tried = community();
    try {
      return await work(await tried);
    } catch (error) {
      if (!isDamage(error)) throw error;
      // Another caller may have begun afresh already.
      if (!opened || opened === tried) discard();
      return work(await community());
    }
  }

  function liveEntry(name: string, fingerprint: string | undefined): Promise<Entry> {
    return withCommunity((current) => current.requireUnchanged(name, fingerprint));
  }

  const handlers: Registry['handlers'] = {
    'registry.search': (_context, { text }) => withCommunity((current) => current.search(text)),
    'registry.status': () => withCommunity((current) => current.state),
    'registry.sync': () => withCommunity((current) => current.sync()),
    'registry.settings': showSettings,

    'registry.configure': async (context, input) => {
      const before = showSettings(context);
      const after = await configure(parts.vault, context, input);
      if (after.revision !== before.revision) await close();
      return after;
    },

    'registry.entry': async (_context, { server, fingerprint }) => {
      const entry = await liveEntry(server, fingerprint);
      return (await import('./install.ts')).describeEntry(entry);
    },

    'registry.install': async (context, input) => {
      requireMayAddServer(context, input);
      const entry = await liveEntry(input.server, input.fingerprint);
      const { remoteServerOf } = await import('./install.ts');
      return addRemoteServer(parts, prober, context, remoteServerOf(entry, input));
    },

    'registry.draft': async (context, { server, fingerprint, way }) => {
      requireOwner(context, 'draft a manifest for a program');
      const entry = await liveEntry(server, fingerprint);
      return (await import('./install.ts')).draftOf(parts.upstream, entry, way);
    },
  };
  return { handlers, close };
}
