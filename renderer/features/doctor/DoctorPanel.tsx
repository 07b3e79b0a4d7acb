import { Button, Group, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { call, ON_REQUEST, readOf } from '#renderer/app/queries.ts';
import { go } from '#renderer/app/route.ts';
import { chooseBrain } from '#renderer/app/viewer.ts';
import { Properties, Property, Section } from '#renderer/ui/Detail.tsx';
import { Loaded } from '#renderer/ui/Loaded.tsx';
import { ServerText } from '#renderer/ui/ServerText.tsx';
import { Status } from '#renderer/ui/Status.tsx';
import type { CheckResult, Finding } from '#shared/contract/doctor.ts';
import { SECTION_LABELS } from '#shared/sections.ts';
import { count } from '#shared/words.ts';

const MARKS = {
  fault: { tone: 'bad', label: 'Fault', rank: 0 },
  warning: { tone: 'warning', label: 'Warning', rank: 1 },
  ok: { tone: 'good', label: 'OK', rank: 2 },
} as const;

function verdict(checks: CheckResult[]): string {
  const findings = checks.flatMap((check) => check.findings);
  if (findings.length === 0) return 'Nothing is wrong';
  const faults = findings.filter(({ severity }) => severity === 'fault').length;
  const warnings = findings.length - faults;
  const parts = [faults > 0 && count(faults, 'fault'), warnings > 0 && count(warnings, 'warning')];
  return parts.filter(Boolean).join(', ');
}

function worstFirst(checks: CheckResult[]): CheckResult[] {
  return checks.toSorted((one, other) => MARKS[one.state].rank - MARKS[other.state].rank);
}

export function DoctorPanel(): ReactNode {
  // It reads whole databases, so it runs when it is opened or asked, and not on every change.
  const query = useQuery({
    queryKey: ['doctor.run'],
    queryFn: () => call('doctor.run', {}),
    meta: ON_REQUEST,
    gcTime: 0,
  });
  const read = readOf(query);
  return (
    <Loaded read={read}>
      {({ checks }) => (
        <Section
          title={verdict(checks)}
          description="Checking starts no program and contacts no server."
          actions={
            <Button variant="default" loading={query.isFetching} onClick={read.reload}>
              Check again
            </Button>
          }
        >
          <Properties>
            {worstFirst(checks).map(({ id, title, summary, findings }) => (
              <Property key={id} label={title}>
                <Stack gap="sm">
                  {summary !== null && (
                    <Marked state="ok">
                      <ServerText>{summary}</ServerText>
                    </Marked>
                  )}
                  {findings.map((finding, index) => (
                    <FindingView key={index} {...finding} />
                  ))}
                </Stack>
              </Property>
            ))}
          </Properties>
        </Section>
      )}
    </Loaded>
  );
}

function Marked({
  state,
  children,
}: {
  state: CheckResult['state'];
  children: ReactNode;
}): ReactNode {
  const { tone, label } = MARKS[state];
  return (
    <Group align="flex-start" wrap="nowrap" gap="xs">
      <Group w="4.5rem" h="1lh" flex="none">
        <Status tone={tone}>{label}</Status>
      </Group>
      <div>{children}</div>
    </Group>
  );
}

function visit({ section, item, brainId, personal }: NonNullable<Finding['place']>): void {
  if (brainId) chooseBrain(brainId);
  go(section, item, personal ? { scope: 'personal' } : {});
}

function FindingView({ severity, problem, remedy, place }: Finding): ReactNode {
  return (
    <Marked state={severity}>
      <ServerText>{problem}</ServerText>
      <Text c="dimmed">
        <ServerText>{remedy}</ServerText>
      </Text>
      {place && (
        <Button
          variant="default"
          size="compact-sm"
          mt={6}
          aria-label={`Open ${SECTION_LABELS[place.section]}: ${problem}`}
          onClick={() => visit(place)}
        >
          Open {SECTION_LABELS[place.section]}
        </Button>
      )}
    </Marked>
  );
}
