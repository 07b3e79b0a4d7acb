import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Scenario } from '#fixtures/scenario.ts';
import { aTool } from '#fixtures/servers/script.ts';
import { aStep, FLOW, publishFlow } from '#fixtures/workflows.ts';
import { expectAccessible, goTo, screenshots } from './support/page.ts';
import { test } from './support/server.ts';
import { expect } from './support/test.ts';

async function connectReal(scenario: Scenario, key: string, folders: string[], environment = {}) {
  const script = join(
    import.meta.dirname,
    `../node_modules/@modelcontextprotocol/server-${key}/dist/index.js`,
  );
  const source = { command: process.execPath, arguments: [script, ...folders] };
  const { manifest } = await scenario.owner('manifest.capture', { key, source });
  await scenario.connect(key, { ...manifest, environment });
}

test('an admin builds and runs a Workflow across two real servers', async ({
  page,
  scenario,
  service,
}) => {
  test.slow();
  const folder = join(service.home, 'notes');
  mkdirSync(folder);
  const [note, memory] = [join(folder, 'note.txt'), join(folder, 'memory.jsonl')];
  writeFileSync(note, 'The launch moved to Tuesday.');
  await connectReal(scenario, 'filesystem', [folder]);
  await connectReal(scenario, 'memory', [], { MEMORY_FILE_PATH: memory });
  await scenario.owner('profile.create', { name: 'notes', connections: ['filesystem', 'memory'] });
  const dialog = page.getByRole('dialog');
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  async function review(name: string) {
    await expectAccessible(page);
    await screenshots(page, name);
  }

  await goTo(page, 'Workflows');
  await press('New Workflow');
  await dialog.getByLabel('Name', { exact: true }).fill('Remember a note');
  await press('Add input');
  await dialog.getByLabel('Input name').fill('file');
  await press('Add step');
  const first = dialog.getByRole('group', { name: 'Step 1' });
  await first.getByLabel('Step id').fill('read');
  await first.getByLabel('Connection').selectOption('filesystem');
  await first.getByLabel('Tool').selectOption('read_text_file');
  await press('Insert a reference in path');
  await page.getByRole('menuitem').press('Escape');
  await press('Insert a reference in path');
  await page.getByRole('menuitem', { name: '{{inputs.file}}' }).click();
  await press('Add step');
  const second = dialog.getByRole('group', { name: 'Step 2' });
  await second.getByLabel('Connection').selectOption('memory');
  await second.getByLabel('Tool').selectOption('create_entities');
  const entity = { name: 'note', entityType: 'file', observations: ['{{steps.read.text}}'] };
  await second.getByRole('textbox', { name: 'entities' }).fill(JSON.stringify([entity]));
  await page.keyboard.press('Escape');
  await expect(dialog.getByText('Your changes are not saved')).toBeInViewport();
  await expect(dialog.getByRole('button', { name: 'Save draft' })).toBeInViewport();
  await review('workflow-editor');
  await press('Save draft');

  await press('Publish');
  await expect(page.getByText('Version 1 needs a grant of Use')).toBeVisible();
  await screenshots(page, 'workflow-ungranted');
  await press('Grant Use on notes');
  await expect(page.getByText('Would fail')).toHaveCount(0);
  await press('Run');
  await dialog.getByRole('textbox', { name: 'file' }).fill(note);
  await press('Start run');
  await expect(dialog.getByText('Succeeded')).toHaveCount(3, { timeout: 30_000 });
  expect(readFileSync(memory, 'utf8')).toContain('The launch moved to Tuesday.');
  await review('workflow-result');
  await press('Done');

  await page.getByRole('tab', { name: 'Schedule and runs Succeeded' }).click();
  await press('Add schedule');
  await dialog.getByRole('textbox', { name: 'file' }).fill(note);
  await press('Save');
  await expect(page.getByRole('region', { name: 'Schedule' })).toContainText('9:00');

  await goTo(page, 'Connections');
  await page
    .getByRole('link', { name: /memory/ })
    .first()
    .click();
  const whereUsed = page.getByRole('region', { name: 'Where it is used' });
  await expect(whereUsed.getByRole('link', { name: 'Remember a note' })).toBeVisible();
  await press('Remove');
  await expect(dialog.getByRole('link', { name: 'Remember a note' })).toBeVisible();
  await review('workflow-removing-connection');
  await press('Remove connection');
  await expect(dialog).toBeHidden();
  await goTo(page, 'Workflows');
  await expect(page.getByText('Version 1 is stale')).toBeVisible();
  await review('workflow-stale');

  await goTo(page, 'Tool groups');
  await expect(page.getByRole('row', { name: 'Remember a note v1' })).toBeVisible();
  await press('Add grant');
  await dialog.getByText('A Workflow', { exact: true }).click();
  await dialog.getByLabel('Workflow version').selectOption({ label: 'Remember a note v1' });
  await expect(dialog.getByRole('checkbox', { name: 'Share' })).toBeDisabled();
  await screenshots(page, 'workflow-grant');
});

test.describe('a published Workflow', () => {
  test.beforeEach(async ({ scenario, server }) => {
    const tools = [aTool('echo')];
    server.script.tools = tools;
    await scenario.connect('server', { transport: 'streamable_http', url: server.url, tools });
    await scenario.owner('profile.create', { name: 'all', connections: ['server'] });
    const steps = [aStep('first', 'echo', { text: 'hello' }), aStep('second'), aStep('third')];
    await publishFlow(scenario, { steps });
  });

  test('has its steps approved where its results appear', async ({ page, scenario }) => {
    await scenario.owner('connection.setPolicy', { connection: 'server', default: 'session' });
    const dialog = page.getByRole('dialog');
    await goTo(page, 'Workflows');
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    await dialog.getByRole('button', { name: 'Start run' }).click();
    await expect(dialog.getByRole('listitem')).toContainText(['Running', 'Waiting', 'Waiting']);
    await expect(dialog.getByRole('button', { name: 'Allow for this run' })).toBeEnabled();
    await expectAccessible(page);
    await screenshots(page, 'workflow-approval');
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect(dialog.getByText('{"text":"hello"}')).toBeVisible();
  });

  test('warns when its schedule lacks an input of a new version', async ({ page, scenario }) => {
    const schedule = { cron: '@daily', timeZone: 'UTC', inputs: {} };
    await scenario.owner('workflow.schedule', { workflow: 'flow', schedule });
    await scenario.owner('workflow.update', { workflow: 'flow', inputs: [{ name: 'topic' }] });
    await scenario.owner('workflow.publish', { workflow: 'flow' });
    await goTo(page, 'Workflows');
    const warning = page.getByText("The schedule's inputs do not fit version 2");
    await expect(warning).toContainText('topic');
    await screenshots(page, 'workflow-schedule-misfit');
  });

  test('warns that steps may have run when the answer is lost', async ({ page, service }) => {
    test.skip(!service.url, 'The desktop app sends no request that could be lost.');
    await page.route('**/v1/workflow.run', async (route) => {
      await route.fetch();
      await route.abort();
    });
    await goTo(page, 'Workflows');
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    await page.getByRole('button', { name: 'Start run' }).click();
    await expect(page.getByRole('dialog')).toContainText('Some steps may have run');
    await screenshots(page, 'workflow-lost');
  });

  test('shows its draft before that is published, and places faults by step', async ({
    page,
    scenario,
  }) => {
    const steps = [
      aStep('first'),
      aStep('second', 'echo', { text: '{{steps.first.text}}' }),
      aStep('third'),
    ];
    await scenario.owner('workflow.update', { ...FLOW, steps });
    const dialog = page.getByRole('dialog');
    const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
    const step = (number: number) => dialog.getByRole('group', { name: `Step ${number}` });
    await goTo(page, 'Workflows');
    await press('Edit');
    await step(1).getByRole('button', { name: 'Move down' }).press('Enter');
    await expect(step(2).getByRole('button', { name: 'Move down' })).toBeFocused();
    await step(3).getByLabel('Step id').fill('no spaces');
    await press('Save');
    await expect(dialog.getByRole('alert')).toContainText('Step 3, id: must be a letter');
    await step(3).getByLabel('Step id').fill('last');
    await press('Save');
    await expect(dialog).toBeHidden();

    await expect(page.getByRole('tabpanel', { name: 'Draft' })).toContainText('3. last');
    await press('Publish');
    await expect(page.getByRole('alert')).toContainText(
      'Step 1, text: {{steps.first.text}} names a step that has not run',
    );
    await press('Edit');
    await step(1).getByRole('button', { name: 'Remove step' }).click();
    await press('Save');
    await expect(dialog).toBeHidden();
    await press('Publish');
    await expect(page.getByText('Version 2 needs a grant of Use')).toBeVisible();
    await press('Run');
    await expect(dialog).toContainText('Step 1 would fail');
  });
});
