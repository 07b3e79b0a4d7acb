import { PasswordInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { LIMITS } from '#shared/limits.ts';

interface NewSecret {
  fields: ReactNode;
  /** The secret if it is long enough and was typed twice alike. Otherwise the fields say why not. */
  confirm: () => string | undefined;
}

interface Options {
  noun?: 'password' | 'passphrase';
  /** The first field's. */
  label?: string;
  autoFocus?: boolean;
}

/** The pair of fields in which a password or passphrase is chosen. */
export function useNewSecret(options: Options = {}): NewSecret {
  const { noun = 'password', label = 'Password', autoFocus } = options;
  const [secret, setSecret] = useState('');
  const [repeated, setRepeated] = useState('');
  const [isChecked, setChecked] = useState(false);
  const isShort = secret.length < LIMITS.passwordMinimum;
  const differs = secret !== repeated;
  const shared = { autoComplete: 'new-password', required: true, withAsterisk: false };

  function confirm(): string | undefined {
    setChecked(true);
    return isShort || differs ? undefined : secret;
  }

  const fields = (
    <>
      <PasswordInput
        {...shared}
        autoFocus={autoFocus}
        data-autofocus={autoFocus}
        label={label}
        description={`At least ${LIMITS.passwordMinimum} characters.`}
        error={isChecked && isShort && `This ${noun} is too short.`}
        value={secret}
        onChange={(event) => setSecret(event.target.value)}
      />
      <PasswordInput
        {...shared}
        label={`Repeat ${noun}`}
        error={isChecked && differs && `The two ${noun}s differ.`}
        value={repeated}
        onChange={(event) => setRepeated(event.target.value)}
      />
    </>
  );
  return { fields, confirm };
}
