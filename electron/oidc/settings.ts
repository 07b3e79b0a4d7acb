import { requireAccount, requireOwner } from '#electron/access/account-rows.ts';
import { audit, changedFields } from '#electron/audit/record.ts';
import type { Context, Handlers, TaskContext } from '#electron/dispatch/context.ts';
import { refuseProblems } from '#electron/dispatch/problems.ts';
import { requireRevision } from '#electron/dispatch/revisions.ts';
import { addressFaults } from '#electron/manifests/target.ts';
import type { Parts } from '#electron/parts.ts';
import type { Store } from '#electron/store/store.ts';
import { dropSecrets } from '#electron/vault/secrets.ts';
import type { Parsed } from '#shared/contract/index.ts';
import type { Done } from '#shared/contract/method.ts';
import { PROVIDER_DEFAULTS, type ProviderSettings } from '#shared/contract/oidc.ts';
import { Refusal } from '#shared/errors.ts';
import { discover, issuerBase, providerFetch } from './discovery.ts';
import { dropSnapshot, listLinks } from './link-rows.ts';
import { unlink } from './links.ts';
import {
  CLIENT_SECRET,
  findProvider,
  INSTALLATION,
  type ProviderFields,
  type ProviderRow,
  requireProvider,
  requireUnchanged,
  saveProvider,
} from './provider-rows.ts';
import type { RefreshTokens } from './refresh-tokens.ts';

const DEED = 'see or change the sign-in provider';

function dependants(store: Store): Pick<ProviderSettings, 'linkCount' | 'groupGrantCount'> {
  return {
    linkCount: store.count('SELECT count(*) FROM oidc_links'),
    groupGrantCount: store.count(`SELECT count(*) FROM grants WHERE kind = 'group'`),
  };
}

function merged(before: ProviderRow | undefined, input: Parsed<'oidc.configure'>): ProviderFields {
  const base = before ?? { ...PROVIDER_DEFAULTS, issuer: '', clientId: '' };
  const { issuer = base.issuer, clientId = base.clientId } = input;
  const faults = addressFaults(issuer).map((fault) =>
    fault.replace('example.com/mcp', 'id.example.com'),
  );
  if (issuer.includes('?')) faults.push('must not have a query (?)');
  refuseProblems([
    ...faults.map((message) => ({ path: '$.issuer', message })),
    ...(clientId ? [] : [{ path: '$.clientId', message: 'must be given' }]),
  ]);
  const scopes = (input.scopes ?? base.scopes).split(/[\s,]+/).filter(Boolean);
  return {
    name: input.name ?? base.name,
    issuer,
    clientId,
    scopes: [...new Set(['openid', ...scopes])].join(' '),
    groupsClaim: input.groupsClaim ?? base.groupsClaim,
  };
}

/** Another issuer's "admins" are other people, so its grants go with its subjects and groups. */
function forgetIssuer(context: Context, tokens: RefreshTokens, confirmed: boolean): void {
  const { store } = context;
  const { linkCount, groupGrantCount } = dependants(store);
  if (!confirmed && linkCount + groupGrantCount > 0) {
    throw new Refusal(
      'conflict',
      `This drops the old issuer's account links (${linkCount}) and group grants (${groupGrantCount}). Confirm it to go on (--yes in the CLI).`,
    );
  }
  for (const { accountId } of listLinks(store)) {
    unlink(context, tokens, requireAccount(store, accountId));
  }
  const grants = store.all<{ brainId: string; profile: string; name: string }>(
    `SELECT brain_id AS brainId, profiles.name AS profile, subject AS name
     FROM grants JOIN profiles ON profiles.id = profile_id WHERE kind = 'group'`,
  );
  store.run(
    `UPDATE profiles SET grants_revision = grants_revision + 1
     WHERE id IN (SELECT profile_id FROM grants WHERE kind = 'group')`,
  );
  store.run(`DELETE FROM grants WHERE kind = 'group'`);
  for (const { brainId, profile, name } of grants) {
    const detail = { subject: { kind: 'group', name }, cause: 'the sign-in provider changed' };
    audit(context, 'grant.remove', { brainId, target: profile, detail });
  }
}

/** Groups that were read from another claim, or for another client, count no longer. */
function forgetSnapshots(context: Context, tokens: RefreshTokens, changed: string[]): void {
  const isNewClient = changed.includes('clientId');
  if (!isNewClient && !changed.includes('groupsClaim')) return;
  for (const { accountId } of listLinks(context.store)) {
    dropSnapshot(context, requireAccount(context.store, accountId), null);
    if (isNewClient) tokens.drop(accountId);
  }
}

export function settingsHandlers(
  { vault, upstream, consents }: Parts,
  tokens: RefreshTokens,
): Handlers<'oidc.offer' | 'oidc.settings' | 'oidc.configure' | 'oidc.remove'> {
  function settings(context: Context): ProviderSettings {
    requireOwner(context, DEED);
    const row = findProvider(context.store);
    const rest = { redirectUri: consents.redirectUri, ...dependants(context.store) };
    if (!row) return { provider: null, ...rest };
    const { stamp: _stamp, ...provider } = row;
    return { provider, ...rest };
  }

  async function configure(
    context: TaskContext,
    input: Parsed<'oidc.configure'>,
  ): Promise<ProviderSettings> {
    requireOwner(context, DEED);
    const { store } = context;
    const before = findProvider(store);
    requireRevision(context, before?.revision ?? 0, input.revision);
    const fields = merged(before, input);
    const secrets = input.clientSecret ? await vault.open() : null;
    const isSameIssuer = before && issuerBase(before.issuer) === issuerBase(fields.issuer);
    // The provider's own spelling, which its ID tokens carry.
    fields.issuer = (await discover(providerFetch(upstream), fields.issuer)).issuer;

    return context.commit((fresh) => {
      requireUnchanged(store, before);
      const changed: string[] = before ? changedFields(before, fields) : Object.keys(fields);
      if (before && !isSameIssuer) forgetIssuer(fresh, tokens, input.confirm);
      else forgetSnapshots(fresh, tokens, changed);

      if (secrets && input.clientSecret) {
        secrets.put(fresh, INSTALLATION, CLIENT_SECRET, input.clientSecret);
        changed.push('clientSecret');
      } else if (input.clientSecret === null || !isSameIssuer || changed.includes('clientId')) {
        if (dropSecrets(store, INSTALLATION, CLIENT_SECRET) > 0) changed.push('clientSecret');
      }
      if (changed.length > 0) {
        saveProvider(store, fields, (before?.revision ?? 0) + 1);
        audit(fresh, 'oidc.configure', { target: fields.name, detail: { changed } });
      }
      return settings(fresh);
    });
  }

  function remove(context: Context, { confirm }: Parsed<'oidc.remove'>): Done {
    requireOwner(context, DEED);
    const { name } = requireProvider(context.store);
    forgetIssuer(context, tokens, confirm);
    dropSecrets(context.store, INSTALLATION, CLIENT_SECRET);
    context.store.run('DELETE FROM oidc_provider');
    audit(context, 'oidc.remove', { target: name });
    return {};
  }

  return {
    'oidc.offer': ({ store }) => ({ name: findProvider(store)?.name ?? null }),
    'oidc.settings': settings,
    'oidc.configure': configure,
    'oidc.remove': remove,
  };
}
