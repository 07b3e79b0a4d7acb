import { z } from 'zod';
import type { ConsentRequest } from '../consent.ts';
import { inBrain, type Instant, name, nothing, reference, revision } from './fields.ts';
import { type Done, PEOPLE, PEOPLE_AND_VISITORS, read, task, write } from './method.ts';
import type { Identity } from './sessions.ts';

export const PROVIDER_DEFAULTS = {
  name: 'single sign-on',
  scopes: 'openid profile offline_access',
  groupsClaim: 'groups',
} as const;

export interface Provider {
  /** What the sign-in button calls it. */
  name: string;
  issuer: string;
  clientId: string;
  hasSecret: boolean;
  scopes: string;
  groupsClaim: string;
  revision: number;
}

export interface ProviderSettings {
  provider: Provider | null;
  /** The address to register at the provider. */
  redirectUri: string;
  /** What goes when the issuer is changed or removed. */
  linkCount: number;
  groupGrantCount: number;
}

export interface ProviderLink {
  subject: string;
  linkedAt: Instant;
  /** The groups in force: none once the snapshot has lapsed. */
  groups: string[];
  snapshot: 'none' | 'current' | 'lapsed';
  lapsesAt: Instant | null;
  /** Why the groups are missing or are not being refreshed, and the remedy. */
  trouble: string | null;
}

export interface LinkState {
  username: string;
  /** The provider's name, or null if none is set. */
  provider: string | null;
  link: ProviderLink | null;
}

const text = (max: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1, 'must not be empty')
    .max(max, `must be at most ${max} characters`)
    .regex(/^\P{C}*$/u, 'must not hold control or invisible characters');

/** Without it, a change that would drop links or group grants is a conflict that counts them. */
const confirm = z.boolean().default(false);

/** The caller's own account, unless the installation owner names another. */
const ofAccount = z.strictObject({ user: reference.optional() });

const ticket = z.strictObject({ ticket: z.string().max(200) });
const IN_THE_APP = ['visitor', 'person'] as const;

export const oidcMethods = {
  /** All that the sign-in screen may know. */
  'oidc.offer': read(PEOPLE_AND_VISITORS, nothing).returns<{ name: string | null }>(),
  'oidc.settings': read(PEOPLE, nothing).returns<ProviderSettings>(),

  /** Reads the issuer's discovery document first. What is left out stays as it is. */
  'oidc.configure': task(
    PEOPLE,
    z.strictObject({
      name: name.optional(),
      issuer: text(2048).optional(),
      clientId: text(500).optional(),
      /** Null removes it. Another issuer or client id does too. */
      clientSecret: text(4096).nullable().optional(),
      scopes: text(1000).optional(),
      groupsClaim: text(200).optional(),
      confirm,
      revision,
    }),
  ).returns<ProviderSettings>(),
  'oidc.remove': write(PEOPLE, z.strictObject({ confirm })).returns<Done>(),

  'oidc.identity': read(PEOPLE, ofAccount).returns<LinkState>(),
  'oidc.link': write(
    PEOPLE,
    z.strictObject({ user: reference, subject: text(255) }),
  ).returns<LinkState>(),
  /** Drops the account's groups and ends its other sessions. */
  'oidc.unlink': write(PEOPLE, ofAccount).returns<LinkState>(),
  /** Takes a new snapshot of the groups now. What went wrong is in the link's `trouble`. */
  'oidc.refresh': task(PEOPLE, ofAccount).returns<LinkState>(),

  /** The groups that the Brain's members are in, for someone who may share this profile. */
  'oidc.groups': read(PEOPLE, inBrain.extend({ profile: reference })).returns<{
    groups: string[];
  }>(),

  /** The ticket stays with the caller, and is no part of the address. */
  'oidc.begin': task(IN_THE_APP, z.strictObject({ purpose: z.enum(['signIn', 'link']) })).returns<{
    ticket: string;
    consent: ConsentRequest;
  }>(),
  /** The account is null until the browser has come back. */
  'oidc.finish': task(IN_THE_APP, ticket).returns<{ account: Identity | null }>(),
  'oidc.cancel': write(IN_THE_APP, ticket).returns<Done>(),
};
