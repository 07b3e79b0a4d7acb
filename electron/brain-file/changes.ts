import { diffFields } from '#electron/manifests/diff.ts';
import { canonicalJson } from '#electron/manifests/fingerprint.ts';
import { nameKey } from '#electron/store/values.ts';
import type { BrainChange, BrainItem } from '#shared/contract/brain-file.ts';
import type { FieldChange, JsonObject, Manifest, Tool } from '#shared/manifest.ts';
import { type BrainContents, granteeKey, type ProfileEntry } from './format.ts';

/** One thing of a Brain, in the form in which it is compared. */
interface Item extends BrainItem {
  key: string;
  fields: JsonObject;
  tools?: JsonObject;
}

function item(kind: BrainItem['kind'], { name, ...fields }: JsonObject & { name: string }): Item {
  return { kind, name, key: `${kind} ${nameKey(name)}`, fields };
}

function toolsByName(tools: Tool[]): JsonObject {
  return Object.fromEntries(tools.map((tool) => [tool.name, tool]));
}

function profileItems({ grants, ...fields }: ProfileEntry): Item[] {
  const profile = item('profile', fields);
  const grantItems = grants.map((grant): Item => {
    const { user, group, rights, expiresAt } = grant;
    const grantee = user ?? (group ? `the group ${group}` : 'all members');
    const key = JSON.stringify([profile.key, granteeKey(grant)]);
    return {
      kind: 'grant',
      name: `${grantee} on ${fields.name}`,
      key,
      fields: { rights, expiresAt },
    };
  });
  return [profile, ...grantItems];
}

function itemsOf(contents: BrainContents): Map<string, Item> {
  const items = [
    ...contents.members.map((member) => item('member', member)),
    ...contents.environments.map((name) => item('environment', { name })),
    ...contents.connections.map(({ secrets: _names, acceptedTools = [], ...fields }) => ({
      ...item('connection', fields),
      tools: toolsByName(acceptedTools as Tool[]),
    })),
    ...contents.profiles.flatMap(profileItems),
    ...contents.agents.map((agent) => item('Agent', agent)),
    ...contents.workflows.map((workflow) => item('Workflow', workflow)),
  ];
  return new Map(items.map((each) => [each.key, each]));
}

function saysSomething({ after }: FieldChange): boolean {
  return !['null', 'false', '""', '[]', '{}'].includes(JSON.stringify(after));
}

/** With sorted keys, so that the order in which a file has them shows nowhere. */
function differences(before: JsonObject, after: JsonObject): FieldChange[] {
  return JSON.parse(canonicalJson(diffFields(before, after))) as FieldChange[];
}

function changeOf(before: Item | undefined, after: Item): BrainChange[] {
  const { kind, name } = after;
  const fields = differences(before?.fields ?? {}, after.fields);
  const tools = differences(before?.tools ?? {}, after.tools ?? {});
  if (!before) return [{ kind, name, action: 'add', fields: fields.filter(saysSomething), tools }];
  if (before.name !== name) fields.unshift({ field: 'name', before: before.name, after: name });
  return fields.length + tools.length > 0 ? [{ kind, name, action: 'change', fields, tools }] : [];
}

/** What `contents` holds and `other` does not. */
export function itemsOnlyIn(contents: BrainContents, other: BrainContents): BrainItem[] {
  const others = itemsOf(other);
  return [...itemsOf(contents).values()]
    .filter(({ key }) => !others.has(key))
    .map(({ kind, name }) => ({ kind, name }));
}

/** Compares what the Brain really held before and after, so no change can go unreported. */
export function changesBetween(before: BrainContents, after: BrainContents): BrainChange[] {
  const earlier = itemsOf(before);
  return [
    ...[...itemsOf(after).values()].flatMap((later) => changeOf(earlier.get(later.key), later)),
    ...itemsOnlyIn(before, after).map((gone): BrainChange => ({
      ...gone,
      action: 'remove',
      fields: [],
      tools: [],
    })),
  ];
}

function connectorItem({ key, tools, ...fields }: Manifest, enabled: boolean): Item {
  return {
    kind: 'connector',
    name: key,
    key,
    fields: { ...fields, enabled },
    tools: toolsByName(tools),
  };
}

/** Approving a manifest also enables it. */
export function connectorChange(
  before: { manifest: Manifest; enabled: boolean } | undefined,
  after: Manifest,
): BrainChange[] {
  return changeOf(
    before && connectorItem(before.manifest, before.enabled),
    connectorItem(after, true),
  );
}
