import { getDomainWithoutSuffix } from 'tldts';
import type { EntryWay } from '#shared/contract/registry.ts';
import type { JsonObject, Manifest, ManifestValue } from '#shared/manifest.ts';
import type { Package } from './entry.ts';
import { type Asked, readInput } from './inputs.ts';

interface Runner {
  program: string;
  /** The package with its exact version. */
  pin: (item: Package) => string;
  /** A pinned package, which cannot be taken for an option, a path or an address. */
  pinned: RegExp;
  /** Who runs the index that the program fetches from. An image names its own. */
  index?: string;
  launch: (pinned: string, variables: string[]) => string[];
}

function imageOf({ identifier, version, registryBaseUrl }: Package): string {
  const host = URL.parse(registryBaseUrl ?? '')?.host;
  const image = host && !identifier.startsWith(host) ? `${host}/${identifier}` : identifier;
  return /[:@][^/]*$/.test(image) ? image : `${image}:${version}`;
}

const RUNNERS = new Map<string, Runner>(
  Object.entries({
    npm: {
      program: 'npx',
      pin: ({ identifier, version }) => `${identifier}@${version}`,
      pinned: /^(?:@\w[\w.-]*\/)?\w[\w.-]*@\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$/,
      index: 'npmjs',
      launch: (pinned) => ['-y', pinned],
    },
    pypi: {
      program: 'uvx',
      pin: ({ identifier, version }) => `${identifier}==${version}`,
      pinned: /^\w[\w.-]*==\d[\w.!+-]*$/,
      index: 'pypi',
      launch: (pinned) => [pinned],
    },
    oci: {
      program: 'docker',
      pin: imageOf,
      pinned: /^\w[\w./:-]*(?:@sha256:[0-9a-f]{64}|:v?\d[\w.-]*)$/,
      launch: (pinned, variables) => {
        const passed = variables.flatMap((name) => ['-e', name]);
        return ['run', '-i', '--rm', ...passed, pinned];
      },
    },
  } satisfies Record<string, Runner>),
);

function obstacleTo(item: Package, runner: Runner | undefined): string | null {
  if (!runner) return 'Only npm, PyPI and OCI packages are drafted. Write its manifest by hand.';
  if (item.transport && item.transport.type !== 'stdio') {
    return 'It runs as a web server. Start it yourself, and add it by its URL.';
  }
  const index = item.registryBaseUrl && getDomainWithoutSuffix(item.registryBaseUrl);
  if (runner.index && item.registryBaseUrl && index !== runner.index) {
    return 'It comes from a private package index. Write its manifest by hand.';
  }
  if (runner.pinned.test(runner.pin(item))) return null;
  return 'It names no exact version to pin. Write its manifest by hand.';
}

export function packageWay(item: Package): EntryWay {
  const runner = RUNNERS.get(item.registryType);
  const label = `${item.registryType}: ${runner?.pin(item) ?? item.identifier}`;
  return { kind: 'package', label, fields: [], obstacle: obstacleTo(item, runner) };
}

/** How to start a package that has no obstacle. Its `command` is still a bare name. */
export function draftLaunch(item: Package): Partial<Manifest> & { notes: string[] } {
  const runner = RUNNERS.get(item.registryType)!;
  const properties = new Map<string, JsonObject>();
  const required = new Set<string>();
  const leftOut: string[] = [];

  function reference(asked: Asked): ManifestValue {
    if (typeof asked === 'string') return asked;
    const { field, prefix } = asked;
    if (field.secret) return { secret: field.key, prefix, optional: !field.required || undefined };
    properties.set(field.key, {
      type: 'string',
      description: field.hint || undefined,
      default: field.default || undefined,
      enum: field.choices.length > 0 ? field.choices : undefined,
    });
    if (field.required && !field.default) required.add(field.key);
    return { setting: field.key, prefix };
  }

  const environment = Object.fromEntries(
    item.environmentVariables
      .filter(({ name }) => name !== '')
      .map((input) => [input.name, reference(readInput(input.name, input))]),
  );
  const own = item.packageArguments.flatMap((input, index): ManifestValue[] => {
    const { name, valueHint } = input;
    const flag = name?.startsWith('-') ? [name] : [];
    const label = name ?? valueHint ?? `argument${index + 1}`;
    const asked = readInput(label, input);
    // A flag cannot be dropped along with its value, so one that may have none stays out.
    const isOptional = typeof asked !== 'string' && !asked.field.required && !asked.field.default;
    if (!isOptional) return [...flag, reference(asked)];
    leftOut.push(label);
    return [];
  });

  const notes =
    leftOut.length > 0 ? [`Optional arguments are left out: ${leftOut.join(', ')}.`] : [];
  const forRunner = item.runtimeArguments.flatMap(({ name, value }) => [name, value]);
  const ignored = forRunner.filter((word) => word && word !== '-y').join(' ');
  // They could name another package than the pinned one, or mount any folder.
  if (ignored) notes.push(`Its options for ${runner.program} itself are left out: ${ignored}`);
  return {
    transport: 'stdio',
    command: runner.program,
    arguments: [...runner.launch(runner.pin(item), Object.keys(environment)), ...own],
    environment,
    configuration_schema: {
      type: 'object',
      properties: Object.fromEntries(properties),
      required: [...required],
      additionalProperties: false,
    },
    notes,
  };
}
