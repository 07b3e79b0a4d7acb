import type { Migration } from '../migrate.ts';
import { access } from './001-access.ts';
import { catalogue } from './002-catalogue.ts';
import { vault } from './003-vault.ts';
import { oidc } from './004-oidc.ts';
import { health } from './005-health.ts';
import { lanes } from './006-lanes.ts';
import { oauth } from './007-oauth.ts';
import { calls } from './008-calls.ts';
import { runtime } from './009-runtime.ts';
import { hosts } from './010-hosts.ts';
import { registry } from './011-registry.ts';
import { agents } from './012-agents.ts';
import { workflows } from './013-workflows.ts';

/** Append only: a released migration never changes. */
export const MIGRATIONS: readonly Migration[] = [
  access,
  catalogue,
  vault,
  oidc,
  health,
  lanes,
  oauth,
  calls,
  runtime,
  hosts,
  registry,
  agents,
  workflows,
];
