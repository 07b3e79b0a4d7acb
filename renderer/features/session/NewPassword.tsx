import { PasswordInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { LIMITS } from '#shared/limits.ts';

interface NewPassword {
  fields: ReactNode;
  /** The password if it is long enough and was typed twice alike. Otherwise the fields say why not. */
  confirm: () => string | undefined;
}

/** The pair of fields in which a password is chosen. */
export function useNewPassword(label = 'Password'): NewPassword {
  const [password, setPassword] = useState('');
  const [repeated, setRepeated] = useState('');
  const [isChecked, setChecked] = useState(false);
  const isShort = password.length < LIMITS.passwordMinimum;
  const differs = password !== repeated;
  const shared = { autoComplete: 'new-password', required: true, withAsterisk: false };

  function confirm(): string | undefined {
    setChecked(true);
    return isShort || differs ? undefined : password;
  }

  const fields = (
    <>
      <PasswordInput
        {...shared}
        label={label}
        description={`At least ${LIMITS.passwordMinimum} characters.`}
        error={isChecked && isShort && 'This password is too short.'}
        value={password}
        onChange={(event) => setPassword(event.target.value)}
      />
      <PasswordInput
        {...shared}
        label="Repeat password"
        error={isChecked && differs && 'The two passwords differ.'}
        value={repeated}
        onChange={(event) => setRepeated(event.target.value)}
      />
    </>
  );
  return { fields, confirm };
}
