import { LIMITS } from '#shared/limits.ts';
import type { JsonObject, ManifestHead, Problem } from '#shared/manifest.ts';
import { childPath, children, jsonBytes, member, nestsDeeperThan } from './json.ts';
import { collect, largerThan, type Problems, TOO_DEEP } from './problems.ts';
import { compileCheck } from './schema-check.ts';
import { isNamedCredential, looksLikeSecret } from './secrets.ts';
import { type Channel, deliveryFault, placedValues, sendsCredential } from './values.ts';

const ROOT = '$.settings';
const HOLDS_SECRET =
  'looks like a credential, and settings are not encrypted; the connector must declare a secret';

/** Checks a connection's settings against its definition. Paths start at `$.settings`. */
export function checkSettings(head: ManifestHead, settings: JsonObject): Problem[] {
  if (nestsDeeperThan(settings, LIMITS.nestingLevels)) return [{ path: ROOT, message: TOO_DEEP }];
  if (jsonBytes(settings) > LIMITS.settingsBytes) {
    return [{ path: ROOT, message: largerThan(LIMITS.settingsBytes) }];
  }
  const misfits = compileCheck(head.configuration_schema)(settings).map(({ path, message }) => ({
    path: ROOT + path.slice(1),
    message,
  }));
  const problems = [
    ...misfits,
    ...credentialProblems('', settings, ROOT),
    ...deliveryProblems(head, settings),
  ];
  // A setting that is used in several places is at fault once.
  return collect(new Map(problems.map((it) => [`${it.path} ${it.message}`, it])).values());
}

function* credentialProblems(name: string, value: unknown, path: string): Problems {
  const texts = typeof value === 'string' ? [name, value] : [name];
  if (isNamedCredential(name, value) || texts.some(looksLikeSecret)) {
    yield { path, message: HOLDS_SECRET };
    return;
  }
  for (const [key, child] of children(value)) {
    yield* credentialProblems(typeof key === 'string' ? key : name, child, childPath(path, key));
  }
}

function* deliveryProblems(head: ManifestHead, settings: JsonObject): Problems {
  for (const { channel, label, value } of placedValues(head)) {
    if (typeof value === 'string' || !('setting' in value)) continue;
    const setting = member(settings, value.setting);
    if (setting === undefined) continue;
    const message = settingFault(channel, label, value.prefix ?? '', setting);
    if (message) yield { path: childPath(ROOT, value.setting), message };
  }
}

function settingFault(
  channel: Channel,
  label: string,
  prefix: string,
  setting: unknown,
): string | undefined {
  if (typeof setting !== 'string' && typeof setting !== 'number' && typeof setting !== 'boolean') {
    return 'is passed to the server, so it must be text, a number, true or false';
  }
  const text = `${prefix}${setting}`;
  if (channel === 'arguments' && prefix === '' && text.startsWith('-')) {
    return 'must not start with "-", which the program would take for an option';
  }
  if (sendsCredential(channel, label, text)) return HOLDS_SECRET;
  return deliveryFault(channel, text);
}
