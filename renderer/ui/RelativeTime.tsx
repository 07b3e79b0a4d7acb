import { useInterval } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';

const UNITS = [
  ['year', 31_536_000],
  ['month', 2_592_000],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;
const format = new Intl.RelativeTimeFormat('en');

function describe(seconds: number): string {
  const [unit, size] = UNITS.find(([, length]) => Math.abs(seconds) >= length) ?? [];
  if (unit && size) return format.format(Math.round(seconds / size), unit);
  return seconds > 15 ? 'in under a minute' : 'just now';
}

export function RelativeTime({ at }: { at: string }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useInterval(() => setNow(Date.now()), 10_000, { autoInvoke: true });
  const date = new Date(at);
  return (
    <time dateTime={at} title={date.toLocaleString()}>
      {describe((date.getTime() - now) / 1000)}
    </time>
  );
}
