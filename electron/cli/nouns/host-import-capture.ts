import type { HealthState } from '#shared/contract/connections.ts';
import type { ImportResult } from '#shared/contract/host-import.ts';
import { Refusal } from '#shared/errors.ts';
import { LIMITS } from '#shared/limits.ts';
import { count } from '#shared/words.ts';
import { causeLines, tell } from '../output.ts';
import type { Cli } from '../run.ts';

interface Imported {
  name: string;
  outcome: ImportResult['outcome'];
  /** Its id, or null if it could not be made. */
  connection: string | null;
  health: HealthState;
  toolCount: number;
  cause: string | null;
}

async function capture({ call, brain }: Cli, result: ImportResult): Promise<Imported> {
  const unreached = {
    name: result.name,
    outcome: result.outcome,
    health: 'unknown',
    toolCount: 0,
  } as const;
  if (result.outcome === 'failed') return { ...unreached, connection: null, cause: result.reason };
  const connection = result.connection.id;
  if (process.stderr.isTTY) tell(`Listing the tools of ${result.name}…`);
  try {
    const { health, toolCount, cause } = await call('connection.test', { brain, connection });
    return { ...unreached, connection, health, toolCount, cause };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ...unreached, connection, cause: error.message };
  }
}

export async function captureAll(cli: Cli, results: ImportResult[]): Promise<Imported[]> {
  const imported: Imported[] = [];
  const queue = results.entries();
  async function drain(): Promise<void> {
    for (const [index, result] of queue) imported[index] = await capture(cli, result);
  }
  await Promise.all(Array.from({ length: LIMITS.capturesAtOnce }, drain));
  return imported;
}

export function importedLines({
  name,
  outcome: result,
  health,
  toolCount,
  cause,
}: Imported): string[] {
  if (result === 'failed') return [`${name} was not imported. ${cause}`];
  const done = result === 'created' ? `Imported ${name}` : `${name} was imported already`;
  if (health === 'ok') return [`${done}, with ${count(toolCount, 'tool')}.`];
  return [`${done}, but it was not reached.`, ...causeLines(cause), ''];
}
