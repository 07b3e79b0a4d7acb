import type { ImportPreview, PlannedServer } from '#shared/contract/host-import.ts';
import type { ManifestValue } from '#shared/manifest.ts';
import { facts, section } from '../output.ts';

/** In quotes where a space could pass for a break between two words. */
function word(value: ManifestValue): string {
  if (typeof value === 'string') return /^[^\s"]+$/.test(value) ? value : JSON.stringify(value);
  const source = 'secret' in value ? `secret ${value.secret}` : `setting ${value.setting}`;
  return `${value.prefix ?? ''}‹${source}›`;
}

function pairs(values: Record<string, ManifestValue> = {}): string | undefined {
  const texts = Object.entries(values).map(([name, value]) => `${name}=${word(value)}`);
  return texts.join(' ') || undefined;
}

function stateOf({ imported, disabled }: PlannedServer, isChosen: boolean): string {
  if (imported) return ', already imported';
  if (isChosen) return '';
  return disabled ? ', left out: switched off in its host' : ', left out';
}

function serverLines(server: PlannedServer, isChosen: boolean): string[] {
  const { name, slug, launch, origins, secrets, blanks, warnings } = server;
  const details = facts({
    From: [...new Set(origins.map(({ label }) => label))].join(', '),
    Runs: launch.command ? [launch.command, ...launch.arguments].map(word).join(' ') : undefined,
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
