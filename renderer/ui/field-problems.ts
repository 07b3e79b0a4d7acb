import { type RefObject, useEffect, useRef } from 'react';
import { Refusal } from '#shared/errors.ts';

/** Whether the fields whose paths match say all of a refusal, so that it needs no notice. */
export function isShownAtFields(error: unknown, paths: RegExp): error is Refusal {
  const problems = (error instanceof Refusal && error.details.problems) || [];
  return problems.length > 0 && problems.every(({ path }) => paths.test(path));
}

/** Returns whether the form has one. */
export function focusFaultyField(form: HTMLFormElement | null): boolean {
  const field = form?.querySelector<HTMLElement>('[aria-invalid=true]');
  if (!field) return false;
  field.focus();
  // The focus alone can leave it under a dialog's header.
  field.scrollIntoView({ block: 'center' });
  return true;
}

/** Give the ref to a form. After a refusal, its first faulty field gets the focus, and so is seen. */
export function useFocusOnProblem(error: Error | null): RefObject<HTMLFormElement | null> {
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (error) focusFaultyField(form.current);
  }, [error]);
  return form;
}
