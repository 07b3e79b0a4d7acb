import type { ElicitRequest, ElicitResult } from '@modelcontextprotocol/client';

/** Answers a form with its own defaults, and declines one that needs anything else. */
export function answerWithDefaults({ params }: ElicitRequest): ElicitResult {
  if (!('requestedSchema' in params)) return { action: 'decline' };
  const { properties, required = [] } = params.requestedSchema;
  const content = Object.fromEntries(
    Object.entries(properties).flatMap(([name, field]) =>
      field.default === undefined ? [] : [[name, field.default]],
    ),
  );
  // A form with nothing to fill in is a question of yes or no.
  const isAnswered =
    Object.keys(content).length > 0 && required.every((name) => Object.hasOwn(content, name));
  return isAnswered ? { action: 'accept', content } : { action: 'decline' };
}
