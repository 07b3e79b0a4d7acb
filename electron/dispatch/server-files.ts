import type { Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';

function touchesFiles(method: string, input: unknown): boolean {
  if (method.startsWith('host.')) return true;
  if (method !== 'hostImport.preview' && method !== 'hostImport.apply') return false;
  return (input as Parsed<typeof method>).sources.some((source) => 'path' in source);
}

/** Whoever comes by the public address sits at another machine, so the server's hosts are not theirs. */
export function refuseServerFiles(method: string, input: unknown): void {
  if (!touchesFiles(method, input)) return;
  throw new Refusal(
    'forbidden',
    'A team’s service does not read or change host configs on its server. The Hosts page has an entry to paste into a host on your own machine.',
  );
}
