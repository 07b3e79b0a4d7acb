import type { Capture } from '#shared/contract/definitions.ts';
import type { Parsed } from '#shared/contract/index.ts';
import { Refusal } from '#shared/errors.ts';
import type { Upstream } from './upstream.ts';

export function captureManifest(_: Upstream, input: Parsed<'manifest.capture'>): Promise<Capture> {
  throw new Refusal('unreachable', `No transport can reach "${input.key}".`);
}
