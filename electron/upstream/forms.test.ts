import { expect, test } from 'vitest';
import { answerWithDefaults } from './forms.ts';

const answer = (properties: object, required: string[]) =>
  answerWithDefaults({
    method: 'elicitation/create',
    params: { message: '', requestedSchema: { type: 'object', properties, required } },
  } as Parameters<typeof answerWithDefaults>[0]);

test('a form is accepted only where its defaults answer it', () => {
  const fields = { loud: { type: 'boolean', default: false }, name: { type: 'string' } };
  expect(answer(fields, ['loud'])).toEqual({ action: 'accept', content: { loud: false } });
  expect(answer(fields, ['name'])).toEqual({ action: 'decline' });
  expect(answer({}, [])).toEqual({ action: 'decline' });
});
