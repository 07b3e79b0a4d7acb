import { environmentHandlers } from '#electron/access/environments.ts';
import { memberHandlers, requireFellow } from '#electron/access/members.ts';
import { removeAgent } from '#electron/agents/drafts.ts';
import { connectionHandlers } from '#electron/catalogue/connections.ts';
import { profileHandlers } from '#electron/catalogue/profiles.ts';
import { nameKey } from '#electron/store/values.ts';
import type { BrainItem } from '#shared/contract/brain-file.ts';
import { Refusal } from '#shared/errors.ts';
import type { Application } from './application.ts';
import type { WorkflowHandlers } from './apply-drafts.ts';

function removeMember({ context, brain }: Application, user: string): void {
  const { id, role } = requireFellow(context.store, brain, user);
  // A file from elsewhere must not lock out whoever applies it.
  if (role === 'owner' || id === context.caller.account.id) return;
  memberHandlers['member.remove'](context, { brain: brain.id, user });
}

function removeConnection({ context, brain, file }: Application, connection: string): void {
  const holder = file.profiles.find(({ connections }) =>
    connections?.some((name) => nameKey(name) === nameKey(connection)),
  );
  if (holder) {
    throw new Refusal(
      'conflict',
      `The file lacks "${connection}", yet its profile "${holder.name}" holds it. List it in both or in neither.`,
    );
  }
  connectionHandlers['connection.remove'](context, {
    brain: brain.id,
    connection,
    confirmed: true,
  });
}

/** Returns a way to remove those of `extras` that are of the given kinds, in that order. */
export function pruner(
  run: Application,
  workflows: WorkflowHandlers,
  extras: BrainItem[],
): (...kinds: Exclude<BrainItem['kind'], 'connector' | 'grant'>[]) => void {
  const { context } = run;
  const brain = run.brain.id;
  const removers = {
    member: (user: string) => removeMember(run, user),
    Agent: (agent: string) => removeAgent(context, { brain, agent }),
    Workflow: (workflow: string) => workflows['workflow.remove'](context, { brain, workflow }),
    profile: (profile: string) => profileHandlers['profile.remove'](context, { brain, profile }),
    connection: (connection: string) => removeConnection(run, connection),
    environment: (environment: string) =>
      environmentHandlers['environment.remove'](context, { brain, environment }),
  };
  return (...kinds) => {
    for (const kind of kinds) {
      for (const { name } of extras.filter((extra) => extra.kind === kind)) {
        run.attempt(`$.${kind.toLowerCase()}s`, () => removers[kind](name));
      }
    }
  };
}
