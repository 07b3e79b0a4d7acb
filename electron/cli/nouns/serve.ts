import { type Command, Option } from 'commander';
import type { OwnedFolder } from '#electron/folder/own.ts';
import { httpsOrigin, wholeNumber } from '../options.ts';
import { type Cli, type Outcome, outcome, run } from '../run.ts';
import { stopSignal } from '../signals.ts';

const DEFAULT_PORT = 8787;

interface Options {
  port: number;
  publicUrl?: string;
  background?: boolean;
}

function greeting({ service, url, loopbackUrl, socket }: OwnedFolder, publicUrl?: string): Outcome {
  const token = service.setupToken();
  // In the fragment, the token reaches no log and no Referer.
  const setupUrl = token && `${url}/#setup=${token}`;
  return outcome(
    { pid: process.pid, socket, url, loopbackUrl, setupUrl },
    `Brain Catalogue is running at ${url} (Ctrl+C stops it)`,
    publicUrl ? `Its TLS proxy must pass requests to ${loopbackUrl}` : [],
    setupUrl ? `To create the owner, open this one-time link: ${setupUrl}` : [],
  );
}

async function serve(
  { home, print }: Cli,
  { port, publicUrl, background }: Options,
): Promise<void> {
  const { ownFolder } = await import('#electron/folder/own.ts');
  const owned = await ownFolder({
    home,
    role: background ? 'background' : 'serve',
    port,
    publicUrl,
  });
  try {
    const stopped = stopSignal();
    print(greeting(owned, publicUrl));
    await stopped;
  } finally {
    await owned.stop();
  }
}

export function serveCommand(program: Command): void {
  program
    .command('serve')
    .description('run the service without a window, and serve the app on loopback')
    .option('--port <n>', 'the port; 0 picks one', wholeNumber('--port', 65_535), DEFAULT_PORT)
    .option(
      '--public-url <url>',
      'serve a team at this address, behind its TLS proxy',
      httpsOrigin('--public-url'),
    )
    .addOption(new Option('--background', 'give way to the app, or to another serve').hideHelp())
    .action(run(serve));
}
