import { Refusal } from '#shared/errors.ts';

/** Adds the way to confirm to a refusal that asks for a confirmation. */
export function explainConfirming(error: unknown): never {
  if (!(error instanceof Refusal) || !error.message.includes('Confirm to go ahead')) throw error;
  throw new Refusal(error.code, `${error.message} --yes confirms.`, error.details);
}
