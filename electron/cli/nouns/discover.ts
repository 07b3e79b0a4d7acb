import type { Command } from 'commander';
import { wholeNumber } from '../options.ts';
import { section, summary, table } from '../output.ts';
import { type Cli, type Outcome, outcome, run } from '../run.ts';

async function discover(
  { call, brain }: Cli,
  profile: string,
  options: { environment?: string; offset?: number },
): Promise<Outcome> {
  const page = await call('tools.inspect', { brain, profile, ...options });
  const rows = page.tools.map((tool) => ({
    connection: tool.connection.name,
    tool: tool.name,
    description: summary(tool.description),
  }));
  const next = page.nextOffset === null ? '' : ` Continue with --offset ${page.nextOffset}.`;
  const leftOut = page.unavailable.map(
    ({ connection, reason }) => `${connection.name}: ${reason.replaceAll('_', ' ')}`,
  );
  return outcome(
    page,
    table(rows, 'No tools on this page.'),
    '',
    `${rows.length} of ${page.total} shown.${next}`,
    section('Left out', leftOut),
  );
}

export function discoverCommand(program: Command): void {
  program
    .command('discover <profile>')
    .description("list a page of a profile's cached tools")
    .option('--environment <environment>', "the profile's environment")
    .option('--offset <n>', 'where the page starts', wholeNumber('--offset'))
    .action(run(discover));
}
