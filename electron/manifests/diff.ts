import type {
  FieldChange,
  JsonObject,
  Manifest,
  ManifestDiff,
  Tool,
  ToolsDiff,
} from '#shared/manifest.ts';
import { canonicalJson, driftFields } from './fingerprint.ts';
import { member } from './json.ts';

/** Every difference between two manifests, including the tool fields that drift ignores. */
export function diffManifests(before: Manifest, after: Manifest): ManifestDiff {
  const { tools: toolsBefore, ...headBefore } = before;
  const { tools: toolsAfter, ...headAfter } = after;
  return {
    fields: diffFields(headBefore, headAfter),
    tools: diffByName(toolsBefore, toolsAfter, (tool) => tool),
  };
}

/** Drift: differences of name, description and schemas. */
export function diffTools(before: Tool[], after: Tool[]): ToolsDiff {
  return diffByName(before, after, driftFields);
}

function diffByName(before: Tool[], after: Tool[], compared: (tool: Tool) => Tool): ToolsDiff {
  const unmatched = new Map(before.map((tool) => [tool.name, tool]));
  const added: Tool[] = [];
  const changed: ToolsDiff['changed'] = [];
  for (const tool of after) {
    const earlier = unmatched.get(tool.name);
    if (!earlier) {
      added.push(tool);
      continue;
    }
    unmatched.delete(tool.name);
    const fields = diffFields(compared(earlier), compared(tool));
    if (fields.length > 0) changed.push({ name: tool.name, fields });
  }
  return { added, changed, removed: [...unmatched.keys()] };
}

export function diffFields(before: JsonObject, after: JsonObject): FieldChange[] {
  const changes: FieldChange[] = [];
  for (const field of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const change: FieldChange = { field };
    if (member(before, field) !== undefined) change.before = before[field];
    if (member(after, field) !== undefined) change.after = after[field];
    // Wrapped, since an absent field and a null one differ.
    const same = canonicalJson({ it: change.before }) === canonicalJson({ it: change.after });
    if (!same) changes.push(change);
  }
  return changes;
}
