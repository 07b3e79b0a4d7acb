import { hash } from 'node:crypto';
import { environmentHandlers, findEnvironment } from '#electron/access/environments.ts';
import { canonicalJson } from '#electron/manifests/fingerprint.ts';
import type { ApplyReport } from '#shared/contract/brain-file.ts';
import type { Application } from './application.ts';
import { applyConnections } from './apply-connections.ts';
import { applyConnectors } from './apply-connectors.ts';
import { applyAgents, applyWorkflows, type WorkflowHandlers } from './apply-drafts.ts';
import { applyMembers } from './apply-members.ts';
import { applyProfiles } from './apply-profiles.ts';
import { changesBetween, itemsOnlyIn } from './changes.ts';
import { secretsNeeded, watchCredentials } from './credentials.ts';
import { contentsOf } from './export.ts';
import { pruner } from './prune.ts';

function applyEnvironments(run: Application): void {
  const { context, brain } = run;
  for (const [index, name] of run.file.environments.entries()) {
    if (findEnvironment(context.store, brain.id, name)) continue;
    run.attempt(`$.environments[${index}]`, () =>
      environmentHandlers['environment.add'](context, { brain: brain.id, name }),
    );
  }
}

/** Makes the Brain match the file, in the caller's transaction. */
export function applyFile(
  run: Application,
  workflows: WorkflowHandlers,
  prune: boolean,
): ApplyReport {
  const { context, brain, file } = run;
  const before = contentsOf(context, brain);
  const droppedSince = watchCredentials(context.store, brain.id);
  const remove = pruner(run, workflows, prune ? itemsOnlyIn(before, file) : []);

  // What nothing depends on goes first, to make room. The rest goes once nothing holds it.
  remove('Workflow', 'Agent', 'profile', 'member');
  applyMembers(run, 'others');
  applyEnvironments(run);
  const connectorChanges = applyConnectors(run);
  applyConnections(run);
  applyProfiles(run, prune);
  applyAgents(run);
  applyWorkflows(run, workflows);
  remove('connection', 'environment');
  applyMembers(run, 'caller');
  run.requireNoProblems();

  const after = contentsOf(context, brain);
  const changes = [...connectorChanges, ...changesBetween(before, after)];
  const drops = droppedSince();
  return {
    changes,
    kept: itemsOnlyIn(after, file),
    notes: run.notes,
    drops,
    secretsNeeded: secretsNeeded(run),
    digest: hash('sha256', canonicalJson([changes, drops])),
  };
}
