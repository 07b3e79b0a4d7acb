import type { ImportPreview, PlannedServer } from '#shared/contract/host-import.ts';
import { facts, section } from '../output.ts';
import { commandLine, pairs } from '../reports.ts';

function stateOf({ imported, disabled }: PlannedServer, isChosen: boolean): string {
  if (imported) return ', already imported';
  if (isChosen) return '';
  return disabled ? ', left out: switched off in its host' : ', left out';
}

function serverLines(server: PlannedServer, isChosen: boolean): string[] {
  const { name, slug, launch, origins, secrets, blanks, warnings } = server;
  const details = facts({
    From: [...new Set(origins.map(({ label }) => label))].join(', '),
    Runs: launch.command ? commandLine([launch.command, ...launch.arguments]) : undefined,
    In: launch.cwd,
    'Connects to': server.address ?? undefined,
    Environment: pairs(launch.environment),
    Headers: pairs(launch.headers),
    Query: pairs(launch.query),
    'To the vault': secrets.join(', ') || undefined,
    'To fill in': blanks.map((blank) => blank.name).join(', ') || undefined,
  });
  const body = [...details, ...warnings.map((warning) => `Warning: ${warning}`)];
  return [`${name} (${slug})${stateOf(server, isChosen)}`, ...body.map((line) => `  ${line}`)];
}

export function previewLines(preview: ImportPreview, chosen: PlannedServer[]): string[] {
  const leftOut = [
    ...preview.unreadable.map(({ label, reason }) => `${label}: ${reason}`),
    ...preview.skipped.map(({ entry, label, reason }) => `${entry} (${label}): ${reason}`),
  ];
  const servers = preview.servers.flatMap((server) => serverLines(server, chosen.includes(server)));
  return [...servers, ...section('Left out', leftOut), ''];
}
