import { Group, SegmentedControl, Text } from '@mantine/core';
import { type ReactNode, useId, useState } from 'react';
import { useRead } from '#renderer/app/queries.ts';
import { useViewer } from '#renderer/app/viewer.ts';
import { ErrorNotice } from '#renderer/ui/Notice.tsx';
import { durationText } from '#shared/activity.ts';
import type { CallChart, CallTotals, Period } from '#shared/contract/activity.ts';
import { count } from '#shared/words.ts';

const PERIOD_CHOICES: { value: Period; label: string }[] = [
  { value: 'hour', label: '1 hour' },
  { value: 'day', label: '24 hours' },
  { value: 'week', label: '7 days' },
  { value: 'month', label: '30 days' },
];
const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const number = (value: number): string => value.toLocaleString('en');
/** So that one call among thousands still shows. */
const LEAST_PERCENT = 3;

interface Series {
  name: string;
  valueOf: (totals: CallTotals) => number | null;
  text: (value: number) => string;
  isHatched?: boolean;
}

const SERIES: Series[] = [
  { name: 'Calls', valueOf: ({ calls }) => calls, text: number },
  { name: 'Failures', valueOf: ({ failures }) => failures, text: number, isHatched: true },
  { name: 'Mean latency', valueOf: ({ meanMs }) => meanMs, text: durationText },
];

function stepText(stepMs: number): string {
  const minutes = stepMs / 60_000;
  if (minutes < 60) return count(minutes, 'minute');
  return minutes < 1440 ? count(minutes / 60, 'hour') : count(minutes / 1440, 'day');
}

function Bars({ chart, series }: { chart: CallChart; series: Series }): ReactNode {
  const hatching = useId();
  const { name, valueOf, text, isHatched } = series;
  const { points } = chart;
  const total = valueOf(chart.total);
  const peak = Math.max(...points.map((point) => valueOf(point) ?? 0));
  const peakPoint = peak > 0 ? points.find((point) => valueOf(point) === peak) : undefined;
  const slot = 100 / points.length;
  const summary = peakPoint
    ? `${name}: highest at ${when.format(new Date(peakPoint.start))}, with ${text(peak)}`
    : `${name}: none`;
  return (
    <figure className="activity-chart" data-hatched={isHatched}>
      <figcaption>
        <span>{name}</span>
        <strong>{total === null ? '–' : text(total)}</strong>
        {peakPoint && <small>peak {text(peak)}</small>}
      </figcaption>
      <svg role="img" aria-label={summary}>
        <pattern
          id={hatching}
          width={4}
          height={4}
          patternUnits="userSpaceOnUse"
          patternTransform="rotate(45)"
        >
          <rect width={2.75} height={4} />
        </pattern>
        {points.map((point, index) => {
          const value = valueOf(point);
          if (!value) return null;
          const height = Math.max((value / peak) * 100, LEAST_PERCENT);
          return (
            <rect
              key={point.start}
              x={`${(index + 0.1) * slot}%`}
              y={`${100 - height}%`}
              width={`${0.8 * slot}%`}
              height={`${height}%`}
              fill={isHatched ? `url(#${hatching})` : undefined}
            >
              <title>{`${when.format(new Date(point.start))}: ${text(value)}`}</title>
            </rect>
          );
        })}
      </svg>
      <Group justify="space-between" wrap="nowrap">
        <small>{points[0] && when.format(new Date(points[0].start))}</small>
        <small>now</small>
      </Group>
    </figure>
  );
}

interface Props {
  brain: string;
  person?: string;
  connection?: string;
}

export function Charts(whose: Props): ReactNode {
  const { isAdmin } = useViewer();
  const [period, setPeriod] = useState<Period>('day');
  const { data: chart, error } = useRead('activity.chart', { ...whose, period });
  const by = whose.person ?? (isAdmin ? 'everyone' : 'you');
  return (
    <section className="activity-charts" aria-label="Charts">
      <Group justify="space-between" wrap="nowrap">
        <Text c="dimmed" truncate>
          All calls by {by}
          {whose.connection && ` to ${whose.connection}`}.
          {chart && ` A bar is ${stepText(chart.stepMs)}.`}
        </Text>
        <SegmentedControl
          aria-label="Period"
          size="xs"
          flex="none"
          data={PERIOD_CHOICES}
          value={period}
          onChange={setPeriod}
        />
      </Group>
      <ErrorNotice error={error} />
      <div className="activity-chart-row">
        {chart && SERIES.map((series) => <Bars key={series.name} chart={chart} series={series} />)}
      </div>
    </section>
  );
}
