import { type Read, useRead } from '#renderer/app/queries.ts';
import { BEARER, type SecretState } from '#shared/contract/health.ts';
import { placeOf, type Subject } from '../sections/section.ts';

export function useSecrets(subject: Subject): Read<{ secrets: SecretState[] }> {
  return useRead('connection.secrets', subject.connection.configuration && placeOf(subject));
}

export function secretLabel(name: string): string {
  return name === BEARER ? 'Bearer token' : name;
}

/** The names of those that the connector declares and that are not set. Undefined until read. */
export function useMissingSecrets(subject: Subject): string[] | undefined {
  const secrets = useSecrets(subject).data?.secrets;
  return secrets?.filter(({ declared, setAt }) => declared && !setAt).map(({ name }) => name);
}
