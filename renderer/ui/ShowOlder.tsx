import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Log } from '../app/log.ts';

/** `noun` is what the log lists, in the plural. */
export function ShowOlder({ log, noun }: { log: Log<unknown>; noun: string }): ReactNode {
  if (!log.readOlder) return null;
  return (
    <Button variant="default" m="md" loading={log.isReadingOlder} onClick={log.readOlder}>
      Show older {noun}
    </Button>
  );
}
