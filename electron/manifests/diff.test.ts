import { expect, it } from 'vitest';
import { aManifest, aTool } from '#fixtures/manifests/builders.ts';
import { diffManifests, diffTools } from './diff.ts';
import { manifestHash, toolFingerprint } from './fingerprint.ts';

const NONE = { added: [], changed: [], removed: [] };

it('lists changed fields, and added, changed and removed tools', () => {
  const before = aManifest('notes', { cwd: '/srv', tools: [aTool('kept'), aTool('gone')] });
  const tools = [aTool('new'), aTool('kept', { description: 'Other.' })];
  expect(diffManifests(before, aManifest('notes', { name: 'Notes', tools }))).toEqual({
    fields: [
      { field: 'name', before: 'notes', after: 'Notes' },
      { field: 'cwd', before: '/srv' },
    ],
    tools: {
      added: [aTool('new')],
      changed: [
        { name: 'kept', fields: [{ field: 'description', before: 'Does kept.', after: 'Other.' }] },
      ],
      removed: ['gone'],
    },
  });
});

it('ignores the order of keys, but not of arguments', () => {
  const one = aManifest('notes', { environment: { A: 'a', B: 'b' }, arguments: ['a', 'b'] });
  const same = { ...one, environment: { B: 'b', A: 'a' } };
  expect(diffManifests(one, same)).toEqual({ fields: [], tools: NONE });
  expect(manifestHash(same)).toBe(manifestHash(one));
  expect(manifestHash({ ...one, arguments: ['b', 'a'] })).not.toBe(manifestHash(one));
});

it.each([{ description: 'Other.' }, { inputSchema: { type: 'object' } }, { outputSchema: {} }])(
  'counts %j as drift',
  (fields) => {
    expect(toolFingerprint(aTool('a', fields))).not.toBe(toolFingerprint(aTool('a')));
    expect(diffTools([aTool('a')], [aTool('a', fields)]).changed).toHaveLength(1);
  },
);

it('shows changed annotations in a manifest’s diff, though they are no drift', () => {
  const hinted = aTool('echo', { annotations: { readOnlyHint: true } });
  expect(toolFingerprint(hinted)).toBe(toolFingerprint(aTool('echo')));
  expect(diffTools([aTool('echo')], [hinted])).toEqual(NONE);
  const diff = diffManifests(aManifest('a'), aManifest('a', { tools: [hinted] }));
  expect(diff.tools.changed).toHaveLength(1);
});
