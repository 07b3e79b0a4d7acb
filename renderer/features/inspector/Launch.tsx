import type { ReactNode } from 'react';
import { Properties, Property } from '#renderer/ui/Detail.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import type { Manifest, ManifestValue, Transport } from '#shared/manifest.ts';
import './manifests.css';

export const TRANSPORT_LABELS: Record<Transport, string> = {
  stdio: 'Program (stdio)',
  streamable_http: 'Remote (Streamable HTTP)',
  sse: 'Remote (SSE)',
};

function Value({ value }: { value: ManifestValue }): ReactNode {
  if (typeof value === 'string') return <ServerText>{value || '""'}</ServerText>;
  const source = 'secret' in value ? `secret ${value.secret}` : `setting ${value.setting}`;
  return (
    <>
      <ServerText>{value.prefix}</ServerText>
      <span className="placeholder">
        ‹<ServerText>{source}</ServerText>›
      </span>
    </>
  );
}

/** One box for each argument, so that a space inside one cannot pass for a break between two. */
export function CommandLine({ words }: { words: ManifestValue[] }): ReactNode {
  return (
    <div className="command-line">
      {words.map((word, index) => (
        <code key={index}>
          <Value value={word} />
        </code>
      ))}
    </div>
  );
}

export function ValueMap({
  label,
  values = {},
}: {
  label: string;
  values?: Record<string, ManifestValue>;
}): ReactNode {
  const entries = Object.entries(values);
  if (entries.length === 0) return null;
  return (
    <Property label={label}>
      {entries.map(([name, value]) => (
        <div key={name}>
          <code>
            <ServerText>{name}</ServerText> = <Value value={value} />
          </code>
        </div>
      ))}
    </Property>
  );
}

/** Everything that reaches the program or the remote server. */
export function Launch({ manifest }: { manifest: Partial<Manifest> }): ReactNode {
  const {
    transport,
    command,
    cwd,
    url,
    oauth,
    placements,
    credential_aliases: aliases = [],
  } = manifest;
  return (
    <Properties>
      {transport && <Property label="Transport">{TRANSPORT_LABELS[transport]}</Property>}
      {command && (
        <Property label="Command">
          <CommandLine words={[command, ...(manifest.arguments ?? [])]} />
        </Property>
      )}
      {cwd && (
        <Property label="Working folder">
          <code>
            <ServerText>{cwd}</ServerText>
          </code>
        </Property>
      )}
      {url && (
        <Property label="Default address">
          <code>
            <ServerText>{url}</ServerText>
          </code>
        </Property>
      )}
      <ValueMap label="Environment" values={manifest.environment} />
      <ValueMap label="Headers" values={manifest.headers} />
      <ValueMap label="Query" values={manifest.query} />
      {oauth && <Property label="Sign-in">OAuth</Property>}
      {placements && <Property label="Placements">{placements.join(', ')}</Property>}
      {aliases.length > 0 && (
        <Property label="Credential aliases">
          <ServerText>{aliases.join(', ')}</ServerText>
        </Property>
      )}
    </Properties>
  );
}
