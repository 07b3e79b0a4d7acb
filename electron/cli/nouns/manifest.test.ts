import { realpathSync } from 'node:fs';
import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { BuiltCli } from '#fixtures/cli.ts';
import { scratchFolder } from '#fixtures/scratch.ts';
import { scriptedProgram } from '#fixtures/servers/scripted.ts';

test('a captured program keeps the current folder only if an argument depends on it', async () => {
  const cwd = realpathSync(scratchFolder());
  const { command, arguments: args } = scriptedProgram().endpoint;
  const capture = (words: string[]) =>
    new BuiltCli().json(['manifest', 'capture', '--key', 'it', '--', command, ...words], { cwd });
  expect(await capture(args.map((path) => relative(cwd, path)))).toMatchObject({ cwd });
  expect(await capture(args)).not.toHaveProperty('cwd');
});
