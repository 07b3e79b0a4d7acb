import { BadgeCheck, Globe, Lock, Package } from 'lucide-react';
import type { ReactNode } from 'react';
import { Status } from '#renderer/ui/Status.tsx';
import type { CommunityServer } from '#shared/contract/registry.ts';
import './registry.css';

export function Marks({ server }: { server: CommunityServer }): ReactNode {
  const { verified, domain, deprecated, needsCredentials, kind } = server;
  return (
    <span className="community-marks">
      {deprecated && <Status tone="warning">Deprecated</Status>}
      {verified && (
        <span
          className="community-verified"
          title={`Its publisher controls ${domain}, where it runs.`}
        >
          <BadgeCheck size={14} /> Verified: {domain}
        </span>
      )}
      {needsCredentials && (
        <span role="img" aria-label="Needs credentials" title="Needs credentials">
          <Lock size={12} />
        </span>
      )}
      <span>
        {kind === 'remote' ? <Globe size={12} /> : <Package size={12} />}
        {kind === 'remote' ? 'Remote' : 'Package'}
      </span>
    </span>
  );
}
