import type { PlannedServer } from '#shared/contract/host-import.ts';
import { readSecret } from '../input.ts';
import { UsageError } from '../run.ts';

function valueOf(name: string, settings: string[]): string | undefined {
  return settings.find((pair) => pair.startsWith(`${name}=`))?.slice(name.length + 1);
}

/** Its errors never quote `--set`, which may hold a secret. */
export function checkSettings(servers: PlannedServer[], settings: string[]): void {
  const blanks = servers.flatMap((server) => server.blanks);
  for (const pair of settings) {
    if (blanks.some(({ name }) => pair.startsWith(`${name}=`))) continue;
    const names = new Set(blanks.filter(({ secret }) => !secret).map(({ name }) => name));
    const known = names.size > 0 ? `It takes ${[...names].join(', ')}.` : 'Leave it out.';
    throw new UsageError(`--set names a placeholder that no server has. ${known}`);
  }
}

/** A secret comes from the variable that the config names, or from a prompt. */
export async function answersFor(
  server: PlannedServer,
  settings: string[],
): Promise<Record<string, string>> {
  const answers = new Map<string, string>();
  for (const { name, secret } of server.imported ? [] : server.blanks) {
    const given = valueOf(name, settings);
    if (given !== undefined && secret) {
      throw new UsageError(`${name} is a secret. Set the variable ${name}, or answer the prompt.`);
    }
    const known = given ?? process.env[name];
    if (known !== undefined) answers.set(name, known);
    else if (secret && process.stdin.isTTY)
      answers.set(name, await readSecret(`${name}, for ${server.name}`));
  }
  return Object.fromEntries(answers);
}

/** What the import leaves without the value that was meant, and how to give it. */
export function unfilledLines(
  { name: server, imported, blanks }: PlannedServer,
  answers: Record<string, string>,
  settings: string[],
): string[] {
  return blanks.flatMap(({ name, secret }) => {
    const verb = secret ? 'secret' : 'edit --settings';
    const remedy = `"braincat connection ${verb}" sets it.`;
    if (!imported) {
      return Object.hasOwn(answers, name) ? [] : `${server} has no value for ${name}: ${remedy}`;
    }
    const ignored = valueOf(name, settings) !== undefined;
    return ignored ? `--set left ${name} as it was, since ${server} exists: ${remedy}` : [];
  });
}
