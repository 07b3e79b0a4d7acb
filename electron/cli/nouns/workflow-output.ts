import { instantText } from '#electron/store/values.ts';
import type { Run, Schedule, Version, WorkflowDetail } from '#shared/contract/workflows.ts';
import { facts, section, table } from '../output.ts';

/** Other people choose these names, and the line is there to be pasted into a shell. */
function shellWord(text: string): string {
  return /^\w[\w@.-]*$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

/** For each step that lacks Use, on the first profile where the caller could grant it. */
function grantCommands(name: string, { number, steps }: Version): string[] {
  const profiles = new Set(steps.flatMap(({ grantable }) => grantable[0]?.name ?? []));
  const version = shellWord(`${name}@${number}`);
  return Array.from(
    profiles,
    (profile) => `braincat grant set ${shellWord(profile)} --workflow ${version} --use`,
  );
}

function versionText(version: Version | null): string {
  if (!version) return 'none';
  return version.deleted.length > 0 ? `${version.number}, stale` : String(version.number);
}

export function scheduleLines(schedule: Schedule | null): string[] {
  if (!schedule) return [];
  return [
    `It runs at "${schedule.cron}" in ${schedule.timeZone}, while the app or "braincat serve" is running.`,
    ...section('Next', schedule.next.map(instantText)),
  ];
}

export function workflowLines(workflow: WorkflowDetail): string[] {
  const { name, description, published, draft, hasUnpublishedChanges, schedule } = workflow;
  const steps = (published ?? draft)?.steps ?? [];
  const rows = steps.map(({ id, connection, tool }) => ({ step: id, connection, tool }));
  const warnings = published?.steps.flatMap(({ id, obstacle }) =>
    obstacle ? `${id}: ${obstacle}` : [],
  );
  return [
    ...facts({
      Workflow: name,
      Description: description,
      Version: versionText(published),
      Draft: hasUnpublishedChanges ? 'has unpublished changes' : undefined,
      Inputs: published?.inputs.map((input) => `${input.name} (${input.type})`).join(', '),
    }),
    '',
    ...table(rows, 'No steps yet. Run "braincat workflow edit NAME --file FILE".'),
    ...section('Warnings', [warnings ?? [], schedule?.misfit ?? []].flat()),
    ...section('To grant Use', published ? grantCommands(name, published) : []),
    ...scheduleLines(schedule),
  ];
}

export function runLines({ state, version, startedAt, startedBy, steps }: Run): string[] {
  const rows = steps.map(({ id, tool, durationMs, ...step }) => ({
    step: id,
    tool,
    state: step.state,
    ms: durationMs,
  }));
  return [
    `Version ${version} ${state}. Started ${instantText(startedAt)} by ${startedBy ?? 'the schedule'}.`,
    ...table(rows, ''),
    ...steps.flatMap(({ id, message }) => (message ? `${id}: ${message}` : [])),
    '',
  ];
}
