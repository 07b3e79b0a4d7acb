import { useInterval } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';

export function TimeLeft({ until }: { until: string }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useInterval(() => setNow(Date.now()), 1000, { autoInvoke: true });
  const seconds = Math.max(0, Math.floor((Date.parse(until) - now) / 1000));
  return (
    <span className="time-left" role="timer">
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')} left
    </span>
  );
}
