import type { Command } from 'commander';
import { instantText } from '#electron/store/values.ts';
import type { Rights, RightsSource, Subject } from '#shared/contract/grants.ts';
import { originText, rightsText } from '#shared/rights.ts';
import { futureInstant } from '../options.ts';
import { section, table } from '../output.ts';
import { type Cli, type Outcome, outcome, run, UsageError } from '../run.ts';

interface GrantOptions extends Partial<Rights> {
  user?: string;
  group?: string;
  everyone?: boolean;
  workflow?: string;
  expires?: string;
}

export function sourceLines(sources: RightsSource[]): string[] {
  const lines = sources.map((source) => {
    const { rights, expiresAt } = source;
    return `${originText(source)}: ${rightsText(rights)}${expiresAt ? `, until ${instantText(expiresAt)}` : ''}`;
  });
  return section('From', lines);
}

function subjectText(subject: Subject): string {
  if (subject.kind === 'workflow') return `workflow ${subject.name}@${subject.version}`;
  return subject.kind === 'everyone' ? 'all members' : `${subject.kind} ${subject.name}`;
}

function subjectOf({ user, group, everyone, workflow }: GrantOptions): Subject {
  if ([user, group, everyone, workflow].filter((given) => given !== undefined).length !== 1) {
    throw new UsageError(
      'Name one of --user USER, --group GROUP, --everyone and --workflow NAME@VERSION.',
    );
  }
  if (workflow !== undefined) {
    const [, name, version] = /^(.+)@v?(\d+)$/.exec(workflow) ?? [];
    if (!name) throw new UsageError('--workflow takes a name and a version, such as nightly@1.');
    return { kind: 'workflow', name, version: Number(version) };
  }
  if (user !== undefined) return { kind: 'user', name: user };
  return group === undefined ? { kind: 'everyone' } : { kind: 'group', name: group };
}

async function list({ call, brain }: Cli, profile: string): Promise<Outcome> {
  const reply = await call('grant.list', { brain, profile });
  const rows = reply.grants.map((grant) => ({
    to: subjectText(grant.subject),
    granted: rightsText(grant.rights),
    effective: rightsText(grant.effective),
    expires: grant.expired ? 'expired' : grant.expiresAt && instantText(grant.expiresAt),
  }));
  const empty = 'No grants yet. Run "braincat grant set PROFILE --user USER --use".';
  return outcome(reply, table(rows, empty));
}

async function set({ call, brain }: Cli, profile: string, options: GrantOptions): Promise<Outcome> {
  const { use = false, manage = false, share = false, expires: expiresAt } = options;
  const subject = subjectOf(options);
  const rights = { use, manage, share };
  const standing = await call('grant.set', { brain, profile, subject, rights, expiresAt });
  return outcome(
    standing,
    `On ${profile}, ${subjectText(subject)}: ${rightsText(standing.effective)}.`,
    sourceLines(standing.sources),
  );
}

/** Naming no right removes the grant, which is more often a flag that was forgotten. */
async function setNamed(cli: Cli, profile: string, options: GrantOptions): Promise<Outcome> {
  const done = await set(cli, profile, options);
  if (options.use || options.manage || options.share) return done;
  const hint = 'No right was named, so there is no such grant now. Add --use, --manage or --share.';
  return outcome(done.json, done.lines, '', hint);
}

function withSubject(command: Command): Command {
  return command
    .option('--user <user>', 'one account')
    .option('--group <group>', 'a group of the sign-in provider')
    .option('--everyone', 'all members of the Brain')
    .option('--workflow <name@version>', 'one published version, which can hold Use only');
}

export function grantCommands(program: Command): void {
  const noun = program.command('grant').description('give and take rights on a profile');
  noun.command('list <profile>').description("list a profile's grants").action(run(list));
  withSubject(noun.command('set <profile>'))
    .description('set all three rights; those left out are taken away')
    .option('--use', 'discover and call its tools')
    .option('--manage', 'edit the profile')
    .option('--share', 'set its grants')
    .option('--expires <when>', 'a span such as 7d, or a time', futureInstant('--expires'))
    .action(run(setNamed));
  withSubject(noun.command('remove <profile>'))
    .description('remove a grant, and show the rights that remain')
    .action(run(set));
}
