import { teamUrl } from '#renderer/app/client.ts';

interface ExampleFacts {
  socket: string;
  token: string;
  brain: string;
  profile: string;
  environment?: string;
}

function quoteForShell(text: string): string {
  return `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

/** A POSIX shell script that opens an operation and reads the first page of tools. */
export function curlExample({ socket, token, brain, profile, environment }: ExampleFacts): string {
  const open = JSON.stringify({ brain, environment, kind: 'context' });
  const discover = JSON.stringify({ brain, environment, profile }).slice(0, -1);
  const route = teamUrl ? '' : `--unix-socket ${quoteForShell(socket)} `;
  return [
    'call() {',
    // Through a pipe, because other OS users can read a command's arguments.
    `  echo ${quoteForShell(`Authorization: Bearer ${token}`)} |`,
    `    curl -sS ${route}-H @- \\`,
    `    -H 'Content-Type: application/json' -d "$2" "${teamUrl ?? 'http://localhost'}/v1/$1"`,
    '}',
    `operation=$(call operation.open ${quoteForShell(open)} | cut -d '"' -f 4)`,
    `call tools.discover ${quoteForShell(`${discover},"operation":"`)}"$operation"'"}'`,
  ].join('\n');
}

/** A `braincat` command that reaches this service from the person's machine. */
export function deviceCommand(command: string): string {
  return teamUrl ? `braincat ${command} --url ${teamUrl}` : `braincat ${command}`;
}
