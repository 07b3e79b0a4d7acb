import type { ReactNode } from 'react';
import { Refusal } from '#shared/errors.ts';
import type { Problem } from '#shared/manifest.ts';
import { ServerText } from './ServerText.tsx';
import { type Tone, TONE_ICONS } from './Status.tsx';

interface Props {
  tone?: Tone;
  title?: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone = 'accent', title, action, children }: Props): ReactNode {
  const Icon = TONE_ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon size={16} />
      <div className="notice-text">
        {title && <strong>{title}</strong>}
        {children}
      </div>
      {action}
    </div>
  );
}

export function ProblemList({ problems }: { problems: Problem[] }): ReactNode {
  return (
    <ul>
      {problems.map(({ path, message }, index) => (
        <li key={index}>
          <code>
            <ServerText>{path}</ServerText>
          </code>{' '}
          <ServerText>{message}</ServerText>
        </li>
      ))}
    </ul>
  );
}

/** Shows nothing without an error. */
export function ErrorNotice({
  error,
  action,
}: {
  error: Error | null;
  action?: ReactNode;
}): ReactNode {
  if (!error) return null;
  const { problems = [], names = [] } = error instanceof Refusal ? error.details : {};
  // The message quotes the first problems, so one alone needs no list.
  const [only] = problems;
  const isQuoted = problems.length === 1 && only && error.message.includes(only.message);
  const isListed = problems.length > 0 && !isQuoted;
  const repeatsList = isListed && only && error.message.includes(only.message);
  const hasMoreNames = names.some((name) => !error.message.includes(`"${name}"`));
  return (
    <Notice tone="bad" action={action}>
      <ServerText>
        {repeatsList ? `There are ${problems.length} problems to fix.` : error.message}
      </ServerText>
      {isListed && <ProblemList problems={problems} />}
      {hasMoreNames && (
        <ul>
          {names.map((name, index) => (
            <li key={index}>
              <ServerText>{name}</ServerText>
            </li>
          ))}
        </ul>
      )}
    </Notice>
  );
}

/** What a refusal says of one field, such as `name` or `settings.root`. */
export function fieldError(error: Error | null, field: string): string | undefined {
  if (!(error instanceof Refusal)) return undefined;
  return error.details.problems?.find(({ path }) => path === `$.${field}`)?.message;
}
