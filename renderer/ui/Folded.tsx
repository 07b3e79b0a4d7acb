import { Spoiler, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { ServerText } from './ServerText.tsx';

/** Six lines of text. */
const FOLDED_HEIGHT = 121;

/** Folds what may be long enough to push the rest of a screen out of sight. */
export function Folded({ children }: { children: ReactNode }): ReactNode {
  return (
    <Spoiler maxHeight={FOLDED_HEIGHT} showLabel="Show all" hideLabel="Show less">
      {children}
    </Spoiler>
  );
}

/** Shows nothing without a text. */
export function Description({ children }: { children?: string }): ReactNode {
  if (!children) return null;
  return (
    <Folded>
      <Text>
        <ServerText>{children}</ServerText>
      </Text>
    </Folded>
  );
}
