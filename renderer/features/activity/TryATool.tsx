import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { link } from '#renderer/app/route.ts';

export function TryATool(): ReactNode {
  return (
    <Button component="a" href={link('activity', null, { view: 'playground' })}>
      Try a tool
    </Button>
  );
}
