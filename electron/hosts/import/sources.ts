import { basename, isAbsolute } from 'node:path';
import { UpstreamFailure } from '#electron/upstream/failure.ts';
import type { Upstream } from '#electron/upstream/upstream.ts';
import type { ImportPreview, Origin } from '#shared/contract/host-import.ts';
import type { Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import type { HostConfig } from '../entry.ts';
import { readBytes, textOf } from '../files.ts';
import { findHostFiles } from '../locate.ts';
import { inProject, projectOf } from '../project.ts';
import { readHostConfig } from '../read.ts';
import { requireNamedTools } from '../tool-filter.ts';
import { draftOf } from './draft.ts';
import { readVariables } from './env-file.ts';
import { type Candidate, mergeDuplicates } from './merge.ts';

type Source = Parsed<'hostImport.preview'>['sources'][number];
type Findings = Omit<ImportPreview, 'servers'> & { candidates: Candidate[] };

function readSource(source: Source): HostConfig {
  if ('text' in source) return readHostConfig(source.text, 'It');
  if (!isAbsolute(source.path)) throw new Refusal('invalid', 'Give the full path of the file.');
  const bytes = readBytes(source.path);
  if (!bytes) throw new Refusal('not_found', `There is no file ${source.path}. Check the path.`);
  return readHostConfig(textOf(bytes), source.path);
}

function placeOf(source: Source, hostNames: Map<string, string>): Omit<Origin, 'entry'> {
  if ('text' in source) return { label: source.label, path: null };
  return { label: hostNames.get(source.path) ?? basename(source.path), path: source.path };
}

function reasonOf(error: unknown): string {
  if (error instanceof Refusal || error instanceof UpstreamFailure) return error.message;
  throw error;
}

async function gather(
  upstream: Upstream,
  config: HostConfig,
  place: Omit<Origin, 'entry'>,
  into: Findings,
): Promise<void> {
  if (config.entries.length + config.skipped.length === 0) {
    throw new Refusal('invalid', 'It holds no MCP servers to import.');
  }
  for (const { name, reason } of config.skipped)
    into.skipped.push({ ...place, entry: name, reason });
  const project = place.path && projectOf(place.path);
  for (const entry of config.entries.map((written) => inProject(written, project))) {
    const origin = { ...place, entry: entry.id };
    try {
      requireNamedTools(entry.filter);
      const { env, envFile } = readVariables(entry, place.path);
      const draft = await draftOf(upstream, { ...entry, env });
      const { enabled, filter } = entry;
      into.candidates.push({ ...draft, origins: [origin], disabled: !enabled, filter, envFile });
    } catch (error) {
      into.skipped.push({ ...origin, reason: reasonOf(error) });
    }
  }
}

/** Reads each source afresh. What is wrong with one file or entry is told, and stops no other. */
export async function readSources(upstream: Upstream, sources: Source[]): Promise<Findings> {
  const hostNames = new Map(findHostFiles().map(({ file, name }) => [file, name]));
  const found: Findings = { candidates: [], skipped: [], unreadable: [] };
  for (const source of sources) {
    const place = placeOf(source, hostNames);
    try {
      await gather(upstream, readSource(source), place, found);
    } catch (error) {
      found.unreadable.push({ label: place.label, reason: reasonOf(error) });
    }
  }
  return { ...found, candidates: mergeDuplicates(found.candidates) };
}
