import type { RequestListener } from 'node:http';
import { findOwner } from './access/account-rows.ts';
import { createAuthenticator } from './access/authenticate.ts';
import { deviceHandlers } from './access/devices.ts';
import { accessHandlers } from './access/handlers.ts';
import { pairingHandlers } from './access/pairing.ts';
import { passwordHandlers } from './access/password-changes.ts';
import { sessionHandlers } from './access/sessions.ts';
import { setupHandlers } from './access/setup.ts';
import { Throttle } from './access/throttle.ts';
import { newToken } from './access/tokens.ts';
import { agentHandlers } from './agents/handlers.ts';
import { auditHandlers } from './audit/handlers.ts';
import { backupHandlers } from './backup/handlers.ts';
import { brainFileHandlers } from './brain-file/handlers.ts';
import { catalogueHandlers } from './catalogue/handlers.ts';
import { captureHandlers } from './connect/capture.ts';
import { Endpoints } from './connect/endpoints.ts';
import { connectHandlers } from './connect/handlers.ts';
import { Prober } from './connect/prober.ts';
import { Consents } from './consent/consents.ts';
import { type ChangeListener, Changes } from './dispatch/changes.ts';
import type { Handlers } from './dispatch/context.ts';
import { createDispatch } from './dispatch/dispatch.ts';
import type { Dispatch } from './dispatch/types.ts';
import { doctorHandlers } from './doctor/handlers.ts';
import { createGateway } from './gateway/gateway.ts';
import { hostHandlers } from './hosts/handlers.ts';
import { hostImportHandlers } from './hosts/import/handlers.ts';
import { laneHandlers } from './lanes/handlers.ts';
import { createLog, type Log } from './log.ts';
import { oauthHandlers } from './oauth/handlers.ts';
import { OAuth } from './oauth/oauth.ts';
import { createOidc } from './oidc/oidc.ts';
import type { Parts } from './parts.ts';
import { createRegistry } from './registry/registry.ts';
import { rightsHandlers } from './rights/handlers.ts';
import { createRuntime } from './runtime/runtime.ts';
import { openCatalogue } from './store/open.ts';
import type { Resolver } from './upstream/addresses.ts';
import { createUpstream } from './upstream/upstream.ts';
import { vaultHandlers } from './vault/handlers.ts';
import { settingsFromEnvironment, type VaultSettings } from './vault/settings.ts';
import { Vault } from './vault/vault.ts';
import type { KeyWrapper } from './vault/wrapper.ts';
import { createWorkflows } from './workflows/workflows.ts';

export interface ServiceOptions {
  /** The data folder, which the caller owns. Null opens an empty catalogue in memory. */
  home: string | null;
  readOnly?: boolean;
  /** Where devices reach the service, for showing to people. */
  socket?: string;
  /** The origin at which a team reaches the service, through its TLS proxy. */
  publicUrl?: string;
  log?: Log;
  clock?: () => number;
  /** The desktop app's slot of the vault. */
  safeStorage?: KeyWrapper;
  /** In place of `safeStorage`, the OS keychain and `BRAINCAT_PASSPHRASE`. */
  vault?: VaultSettings;
  /** Where browsers return from a sign-in, in place of `BRAINCAT_CALLBACK_PORT`; 0 picks one. */
  callbackPort?: number;
  /** In place of a new one, for a service that takes over from another. */
  operatorToken?: string;
  /** In place of the system's DNS. */
  resolver?: Resolver;
}

export interface Service {
  dispatch: Dispatch;
  /** Whoever presents this on the socket is the CLI. It lasts as long as the process. */
  operatorToken: string;
  /** The secret of the one-time link for a first run in a browser; null once that is done. */
  setupToken(): string | null;
  /** Tells of each change, in its tick, until the function that it returns is called. */
  onChange(listener: ChangeListener): () => void;
  /** Answers a browser that returns from a sign-in to the public address. */
  onCallback: RequestListener;
  /** Starts what runs by the clock. An owner that lasts for one command leaves it out. */
  startBackgroundWork(): void;
  /** Says that it is about to close, so that calls which are cut off count as in doubt. */
  windDown(): void;
  close(): Promise<void>;
}

/** Wires the parts together. It starts nothing and listens nowhere. */
export function openService(options: ServiceOptions): Service {
  const { home, readOnly, socket = '', clock = Date.now } = options;
  const log = options.log ?? createLog(readOnly ? null : home);
  const store = openCatalogue(home, readOnly);
  const changes = new Changes(store, clock);
  const vaultSettings = options.vault ?? settingsFromEnvironment(options.safeStorage);
  const vault = new Vault(store, changes, clock, vaultSettings);
  const upstream = createUpstream({ resolver: options.resolver });
  const consents = new Consents({
    clock,
    log,
    port: options.callbackPort,
    publicUrl: options.publicUrl,
  });
  const parts: Parts = { home, store, changes, vault, upstream, consents, clock, log };
  const oauth = new OAuth(parts);
  const endpoints = new Endpoints(parts, oauth);
  const prober = new Prober(parts, endpoints);
  const oidc = createOidc(parts);
  const runtime = createRuntime(parts, endpoints, prober);
  const gateway = createGateway(parts, runtime);
  const registry = createRegistry(parts, prober);
  const workflows = createWorkflows(parts, gateway);
  const throttle = new Throttle();
  const operatorToken = options.operatorToken ?? newToken('operator');
  const setupToken = newToken('setup');

  const handlers: Handlers = {
    ...setupHandlers(setupToken),
    ...sessionHandlers(throttle),
    ...passwordHandlers(throttle),
    ...accessHandlers,
    ...deviceHandlers(socket),
    ...pairingHandlers(),
    ...catalogueHandlers,
    ...captureHandlers(upstream),
    ...rightsHandlers,
    ...auditHandlers,
    ...vaultHandlers(vault),
    ...connectHandlers(parts, prober),
    ...laneHandlers(parts, prober),
    ...oauthHandlers(parts, prober),
    ...oidc.handlers,
    ...runtime.handlers,
    ...gateway.handlers,
    ...doctorHandlers(parts),
    ...hostHandlers(parts),
    ...hostImportHandlers(parts),
    ...registry.handlers,
    ...agentHandlers,
    ...workflows.handlers,
    ...brainFileHandlers(workflows.handlers),
    ...backupHandlers(parts),
    'changes.poll': ({ now }) => ({ stamp: changes.stamp(now) }),
  };
  const authenticate = createAuthenticator(store, operatorToken);

  return {
    dispatch: createDispatch({ store, handlers, authenticate, clock, log }),
    operatorToken,
    setupToken: () => (findOwner(store) ? null : setupToken),
    onChange: (listener) => changes.subscribe(listener),
    onCallback: (request, response) => void consents.receive(request, response),
    startBackgroundWork(): void {
      oidc.refresher.start();
      runtime.callLog.startPruning();
      workflows.scheduler.start();
    },
    windDown: () => gateway.gate.windDown(),
    async close(): Promise<void> {
      gateway.gate.windDown();
      await oidc.refresher.close();
      await workflows.close();
      await registry.close();
      await consents.close();
      prober.close();
      await gateway.close();
      await runtime.close();
      await oauth.close();
      await upstream.close();
      await vault.close();
      changes.close();
      store.close();
    },
  };
}
