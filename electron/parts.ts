import type { Consents } from './consent/consents.ts';
import type { Changes } from './dispatch/changes.ts';
import type { Log } from './log.ts';
import type { Store } from './store/store.ts';
import type { Upstream } from './upstream/upstream.ts';
import type { Vault } from './vault/vault.ts';

/** What the service's features are built from. */
export interface Parts {
  /** The data folder, or null where the catalogue is in memory. */
  home: string | null;
  store: Store;
  changes: Changes;
  vault: Vault;
  upstream: Upstream;
  consents: Consents;
  clock: () => number;
  log: Log;
}
