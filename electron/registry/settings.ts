import { requireOwner } from '#electron/access/account-rows.ts';
import { audit, changedFields } from '#electron/audit/record.ts';
import type { Context, TaskContext } from '#electron/dispatch/context.ts';
import { refuseProblems } from '#electron/dispatch/problems.ts';
import { requireRevision } from '#electron/dispatch/revisions.ts';
import { addressFaults } from '#electron/manifests/target.ts';
import type { Store } from '#electron/store/store.ts';
import { dropSecrets, listSecrets } from '#electron/vault/secrets.ts';
import type { Vault } from '#electron/vault/vault.ts';
import type { Parsed } from '#shared/contract/index.ts';
import type { RegistrySettings } from '#shared/contract/registry.ts';
import { Refusal } from '#shared/errors.ts';

const OFFICIAL_REGISTRY = 'https://registry.modelcontextprotocol.io';
const INSTALLATION = { kind: 'installation' } as const;
const KEY = 'meilisearch.key';
const DEED = 'see or change the settings of community search';

interface Row {
  url: string | null;
  meilisearchUrl: string | null;
  revision: number;
}

function rowOf(store: Store): Row {
  const sql = 'SELECT url, meilisearch_url AS meilisearchUrl, revision FROM registry_settings';
  return store.get<Row>(sql)!;
}

/** People paste a registry's address with its API path too. */
function baseOf(address: string, path: string): string {
  // The example in a fault is an MCP server's address, whose path a registry does not have.
  const faults = addressFaults(address).map((fault) => fault.replace('.com/mcp', '.com'));
  if (address.includes('?')) faults.push('must not have a query (?)');
  refuseProblems(faults.map((message) => ({ path, message })));
  return new URL(address).href.replace(/(?:\/v0(?:\.1)?(?:\/servers)?)?\/?$/, '');
}

function defaultUrl(): string {
  const given = process.env.BRAINCAT_REGISTRY_URL?.trim();
  return given ? baseOf(given, '$.BRAINCAT_REGISTRY_URL') : OFFICIAL_REGISTRY;
}

export function settingsOf(store: Store): RegistrySettings {
  return store.remember('registry.settings', () => {
    const { url, meilisearchUrl, revision } = rowOf(store);
    const hasKey = listSecrets(store, INSTALLATION).some(({ name }) => name === KEY);
    const meilisearch = meilisearchUrl === null ? null : { url: meilisearchUrl, hasKey };
    return { url: url ?? defaultUrl(), isDefault: url === null, meilisearch, revision };
  });
}

export async function readMeilisearchKey(vault: Vault): Promise<string | null> {
  return (await vault.open()).get(INSTALLATION, KEY);
}

export function showSettings(context: Context): RegistrySettings {
  requireOwner(context, DEED);
  return settingsOf(context.store);
}

export async function configure(
  vault: Vault,
  task: TaskContext,
  input: Parsed<'registry.configure'>,
): Promise<RegistrySettings> {
  requireOwner(task, DEED);
  const key = input.meilisearchKey;
  const secrets = key ? await vault.open() : null;

  return task.commit((context) => {
    const { store } = context;
    const before = rowOf(store);
    requireRevision(context, before.revision, input.revision);
    const addressOf = (field: 'url' | 'meilisearchUrl'): string | null => {
      const { [field]: address = before[field] } = input;
      return address ? baseOf(address, `$.${field}`) : null;
    };
    const after = { url: addressOf('url'), meilisearchUrl: addressOf('meilisearchUrl') };
    const changed: string[] = changedFields(before, after);

    if (secrets && key) {
      if (!after.meilisearchUrl) throw new Refusal('invalid', "Give Meilisearch's address too.");
      secrets.put(context, INSTALLATION, KEY, key);
      changed.push('meilisearchKey');
    } else if (key === null || changed.includes('meilisearchUrl')) {
      if (dropSecrets(store, INSTALLATION, KEY) > 0) changed.push('meilisearchKey');
    }
    if (changed.length > 0) {
      store.run(
        `UPDATE registry_settings
         SET url = @url, meilisearch_url = @meilisearchUrl, revision = revision + 1`,
        after,
      );
      audit(context, 'registry.update', { target: 'registry', detail: { changed } });
    }
    return showSettings(context);
  });
}
