import { Stack } from '@mantine/core';
import { Check } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { call } from '#renderer/app/queries.ts';
import { useBrain } from '#renderer/app/viewer.ts';
import type { ConnectionSummary } from '#shared/contract/connections.ts';
import type { ImportPreview, ImportSource } from '#shared/contract/host-import.ts';
import type { ProfileDetail } from '#shared/contract/profiles.ts';
import { CaptureStep } from './CaptureStep.tsx';
import { ConnectStep } from './ConnectStep.tsx';
import { ProfileStep } from './ProfileStep.tsx';
import { ReviewStep } from './ReviewStep.tsx';
import { SourcesStep } from './SourcesStep.tsx';
import { useImport } from './useImport.ts';
import './import.css';

const STEPS = ['Sources', 'Review', 'Tools', 'Tool group', 'Connect'] as const;
type Step = (typeof STEPS)[number];

function Steps({ current }: { current: Step }): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  // The button that had the focus has gone with its step.
  useEffect(() => list.current?.focus(), [current]);
  return (
    <ol className="import-steps" aria-label="Steps" ref={list} tabIndex={-1} data-autofocus>
      {STEPS.map((step, index) => (
        <li key={step} aria-current={step === current ? 'step' : undefined}>
          <span>{index < STEPS.indexOf(current) ? <Check size={12} /> : index + 1}</span>
          {step}
        </li>
      ))}
    </ol>
  );
}

/** From hosts' config files to a connected host. It belongs inside a dialog. */
export function ImportFlow({ onDone }: { onDone: () => void }): ReactNode {
  const brain = useBrain().id;
  const [step, setStep] = useState<Step>('Sources');
  const [sources, setSources] = useState<ImportSource[]>([]);
  const [preview, setPreview] = useState<ImportPreview | null>(null);
  const [connections, setConnections] = useState<ConnectionSummary[]>([]);
  const [profile, setProfile] = useState<ProfileDetail | null>(null);
  const { jobs, start, retry } = useImport(brain, sources);

  async function review(chosen: ImportSource[]): Promise<void> {
    setPreview(await call('hostImport.preview', { brain, sources: chosen }));
    setSources(chosen);
    setStep('Review');
  }

  return (
    <Stack>
      <Steps current={step} />
      {/* Kept mounted, so that going back loses nothing that was pasted. */}
      <div hidden={step !== 'Sources'}>
        <SourcesStep onNext={review} />
      </div>
      {step === 'Review' && preview && (
        <ReviewStep
          preview={preview}
          onBack={() => setStep('Sources')}
          onOutdated={() => review(sources)}
          onConfirm={async (choices) => {
            await start(choices);
            setStep('Tools');
          }}
        />
      )}
      {step === 'Tools' && (
        <CaptureStep
          jobs={jobs}
          onRetry={retry}
          onBack={() => review(sources)}
          onNext={(made) => {
            setConnections(made);
            setStep('Tool group');
          }}
        />
      )}
      {step === 'Tool group' && (
        <ProfileStep
          connections={connections}
          saved={profile}
          onSkip={onDone}
          onNext={(saved) => {
            setProfile(saved);
            setStep('Connect');
          }}
        />
      )}
      {step === 'Connect' && preview && profile && (
        <ConnectStep
          profile={profile}
          servers={preview.servers}
          onBack={() => setStep('Tool group')}
          onDone={onDone}
        />
      )}
    </Stack>
  );
}
