import { Stack, Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import { DETAIL_ALERTS, DETAIL_SECTIONS } from './sections/index.ts';
import type { SectionProps } from './sections/section.ts';

type Tab = keyof typeof DETAIL_SECTIONS;

const TABS = Object.keys(DETAIL_SECTIONS) as Tab[];

/** Whoever may not configure the connection is told too little to fill more than one tab. */
export function DetailTabs(props: SectionProps): ReactNode {
  const show = (parts: typeof DETAIL_ALERTS): ReactNode =>
    parts.map((Part, index) => <Part key={index} {...props} />);
  return (
    <>
      {show(DETAIL_ALERTS)}
      {props.connection.configuration ? (
        <Tabs defaultValue={TABS[0]} keepMounted={false}>
          <Tabs.List aria-label="About this connection">
            {TABS.map((tab) => (
              <Tabs.Tab key={tab} value={tab}>
                {tab}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          {TABS.map((tab) => (
            <Tabs.Panel key={tab} value={tab} pt="lg">
              <Stack gap="1.5rem">{show(DETAIL_SECTIONS[tab])}</Stack>
            </Tabs.Panel>
          ))}
        </Tabs>
      ) : (
        show(DETAIL_SECTIONS.Setup)
      )}
    </>
  );
}
