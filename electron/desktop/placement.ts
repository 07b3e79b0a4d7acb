import type { Rectangle } from 'electron';
import { z } from 'zod';

export const MINIMUM_SIZE = { width: 880, height: 560 } as const;
const DEFAULT_SIZE = { width: 1280, height: 820 } as const;

/** How much of the title bar must be on a screen for a person to take hold of it. */
const GRIP = { width: 100, height: 30 } as const;

const savedPlacement = z.object({
  x: z.int(),
  y: z.int(),
  width: z.int().min(MINIMUM_SIZE.width),
  height: z.int().min(MINIMUM_SIZE.height),
  maximized: z.boolean(),
});

/** Without `x` and `y`, the window is centred. */
export interface Placement {
  x?: number;
  y?: number;
  width: number;
  height: number;
  maximized: boolean;
}

/** Where the window was last time, unless that was on a screen that has since gone. */
export function restorePlacement(saved: unknown, screens: Rectangle[]): Placement {
  const { data } = savedPlacement.safeParse(saved);
  if (data && screens.some((screen) => showsTitleBar(screen, data))) return data;
  return { ...DEFAULT_SIZE, maximized: data?.maximized ?? false };
}

function showsTitleBar(screen: Rectangle, window: Rectangle): boolean {
  const left = Math.max(window.x, screen.x);
  const right = Math.min(window.x + window.width, screen.x + screen.width);
  const middle = window.y + GRIP.height / 2;
  return right - left >= GRIP.width && middle >= screen.y && middle <= screen.y + screen.height;
}
