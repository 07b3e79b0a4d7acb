import type { Command } from 'commander';
import { accountCommands } from './account.ts';
import { activityCommands } from './activity.ts';
import { agentCommands } from './agent.ts';
import { approvalCommands } from './approval.ts';
import { auditCommands } from './audit.ts';
import { backupCommands } from './backup.ts';
import { brainFileCommands } from './brain-file.ts';
import { brainCommands } from './brain.ts';
import { callCommands } from './call.ts';
import { catalogCommands } from './catalog.ts';
import { connectionCommands } from './connection.ts';
import { definitionCommands } from './definition.ts';
import { deviceCommands } from './device.ts';
import { discoverCommand } from './discover.ts';
import { doctorCommand } from './doctor.ts';
import { environmentCommands } from './environment.ts';
import { grantCommands } from './grant.ts';
import { hostCommands } from './host.ts';
import { initCommand } from './init.ts';
import { manifestCommands } from './manifest.ts';
import { mcpCommand } from './mcp.ts';
import { memberCommands } from './member.ts';
import { oauthCommands } from './oauth.ts';
import { oidcCommands } from './oidc.ts';
import { profileCommands } from './profile.ts';
import { registryCommands } from './registry.ts';
import { rightsCommands } from './rights.ts';
import { serveCommand } from './serve.ts';
import { statusCommand } from './status.ts';
import { vaultCommands } from './vault.ts';
import { workflowCommands } from './workflow.ts';

/** Every noun, under its heading in `--help`. All load at each start, so they import heavy parts lazily. */
const NOUNS: Record<string, ((program: Command) => void)[]> = {
  'Get started:': [initCommand, serveCommand, statusCommand, doctorCommand, hostCommands],
  'Add servers:': [
    catalogCommands,
    registryCommands,
    manifestCommands,
    definitionCommands,
    connectionCommands,
    oauthCommands,
    environmentCommands,
  ],
  'Offer tools:': [profileCommands, grantCommands, deviceCommands, agentCommands, workflowCommands],
  'Use tools:': [discoverCommand, callCommands, mcpCommand, approvalCommands],
  'Work as a team:': [accountCommands, brainCommands, memberCommands, oidcCommands],
  'Review:': [rightsCommands, activityCommands, auditCommands],
  'Keep the data:': [vaultCommands, backupCommands, brainFileCommands],
};

export function addNouns(program: Command): void {
  for (const [heading, nouns] of Object.entries(NOUNS)) {
    program.commandsGroup(heading);
    for (const addCommands of nouns) addCommands(program);
  }
  program.commandsGroup('Help:').helpCommand(true);
}
