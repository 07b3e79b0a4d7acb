import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Scenario } from '#fixtures/scenario.ts';
import { expectAccessible, goTo, screenshots } from './support/page.ts';
import { expect, test } from './support/test.ts';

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
  await page.getByRole('menuitem', { name: '{{inputs.file}}' }).click();
  await press('Add step');
  const second = dialog.getByRole('group', { name: 'Step 2' });
  await second.getByLabel('Connection').selectOption('memory');
  await second.getByLabel('Tool').selectOption('create_entities');
  const entity = { name: 'note', entityType: 'file', observations: ['{{steps.read.text}}'] };
  await second.getByRole('textbox', { name: 'entities' }).fill(JSON.stringify([entity]));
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
