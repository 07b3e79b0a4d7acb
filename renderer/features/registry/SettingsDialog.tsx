import { PasswordInput, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { isRefusal } from '#renderer/app/client.ts';
import { call, change } from '#renderer/app/queries.ts';
import { FormDialog } from '#renderer/ui/Dialog.tsx';
import { isShownAtFields } from '#renderer/ui/field-problems.ts';
import { fieldError } from '#renderer/ui/Notice.tsx';
import type { RegistrySettings } from '#shared/contract/registry.ts';
import { Encrypted } from '../connections/lanes/Encrypted.tsx';
import { VaultLocked } from '../vault/VaultLocked.tsx';

const FIELD_PATH = /^\$\.(?:url|meilisearchUrl)$/;

interface Props {
  settings: RegistrySettings;
  onClose: () => void;
}

export function SettingsDialog({ settings, onClose }: Props): ReactNode {
  const [revision, setRevision] = useState(settings.revision);
  const [url, setUrl] = useState(settings.isDefault ? '' : settings.url);
  const [meilisearchUrl, setMeilisearchUrl] = useState(settings.meilisearch?.url ?? '');
  const [key, setKey] = useState('');
  const [refusal, setRefusal] = useState<Error | null>(null);
  const usesMeilisearch = meilisearchUrl.trim() !== '';
  const keepsKey = settings.meilisearch?.hasKey && settings.meilisearch.url === meilisearchUrl;

  async function save(): Promise<unknown> {
    setRefusal(null);
    const meilisearchKey = (usesMeilisearch && key) || undefined;
    try {
      return await change('registry.configure', { url, meilisearchUrl, meilisearchKey, revision });
    } catch (error) {
      if (isShownAtFields(error, FIELD_PATH)) {
        setRefusal(error);
        return false;
      }
      // The draft is kept, and saving it again is then a choice to replace theirs.
      if (isRefusal(error, 'stale')) setRevision((await call('registry.settings', {})).revision);
      throw error;
    }
  }

  return (
    <FormDialog title="Community search" submitLabel="Save" onSubmit={save} onClose={onClose}>
      <TextInput
        label="Registry address"
        description="Empty for the default one. With another, the mirror starts afresh."
        data-autofocus
        value={url}
        error={fieldError(refusal, 'url')}
        onChange={(event) => setUrl(event.target.value)}
      />
      <TextInput
        label="Meilisearch address"
        description="Empty for the built-in index. Meilisearch also forgives misspellings."
        value={meilisearchUrl}
        error={fieldError(refusal, 'meilisearchUrl')}
        onChange={(event) => setMeilisearchUrl(event.target.value)}
      />
      {usesMeilisearch && (
        <>
          <PasswordInput
            label="Meilisearch key"
            description={keepsKey ? 'Leave it empty to keep the stored one.' : 'If it needs one.'}
            autoComplete="off"
            value={key}
            onChange={(event) => setKey(event.target.value)}
          />
          <Encrypted />
          {key && <VaultLocked />}
        </>
      )}
    </FormDialog>
  );
}
