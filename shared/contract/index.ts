import type { z } from 'zod';
import { accountMethods } from './accounts.ts';
import { activityMethods } from './activity.ts';
import { agentMethods } from './agents.ts';
import { auditMethods } from './audit.ts';
import { backupMethods } from './backup.ts';
import { brainFileMethods } from './brain-file.ts';
import { brainMethods } from './brains.ts';
import { callMethods } from './calls.ts';
import { connectionMethods } from './connections.ts';
import { definitionMethods } from './definitions.ts';
import { deviceMethods } from './devices.ts';
import { discoveryMethods } from './discovery.ts';
import { doctorMethods } from './doctor.ts';
import { grantMethods } from './grants.ts';
import { healthMethods } from './health.ts';
import { hostImportMethods } from './host-import.ts';
import { hostMethods } from './hosts.ts';
import { laneMethods } from './lanes.ts';
import { oauthMethods } from './oauth.ts';
import { oidcMethods } from './oidc.ts';
import { profileMethods } from './profiles.ts';
import { registryMethods } from './registry.ts';
import { rightsMethods } from './rights.ts';
import { sessionMethods } from './sessions.ts';
import { vaultMethods } from './vault.ts';
import { workflowMethods } from './workflows.ts';

/** Every method of the service: its effect, who may call it, its input and its reply. */
export const contract = {
  ...sessionMethods,
  ...accountMethods,
  ...brainMethods,
  ...definitionMethods,
  ...connectionMethods,
  ...profileMethods,
  ...grantMethods,
  ...discoveryMethods,
  ...deviceMethods,
  ...vaultMethods,
  ...oidcMethods,
  ...rightsMethods,
  ...auditMethods,
  ...healthMethods,
  ...laneMethods,
  ...oauthMethods,
  ...callMethods,
  ...activityMethods,
  ...doctorMethods,
  ...hostMethods,
  ...hostImportMethods,
  ...registryMethods,
  ...agentMethods,
  ...workflowMethods,
  ...backupMethods,
  ...brainFileMethods,
};

export type Contract = typeof contract;
export type MethodName = keyof Contract;

/** What a caller sends. */
export type Input<M extends MethodName> = z.input<Contract[M]['input']>;
/** What a handler receives, with defaults filled in. */
export type Parsed<M extends MethodName> = z.output<Contract[M]['input']>;
export type Output<M extends MethodName> = NonNullable<Contract[M]['reply']>;
