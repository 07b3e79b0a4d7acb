import { expect, it } from 'vitest';
import { restorePlacement } from './placement.ts';

const laptop = { x: 0, y: 25, width: 1440, height: 875 };
const monitor = { x: -1920, y: 0, width: 1920, height: 1080 };
const onMonitor = { x: -1500, y: 100, width: 1000, height: 700, maximized: true };

it('puts the window back where it was', () => {
  expect(restorePlacement(onMonitor, [laptop, monitor])).toEqual(onMonitor);
});

it('centres the window when its screen has gone', () => {
  expect(restorePlacement(onMonitor, [laptop])).toEqual({
    width: 1280,
    height: 820,
    maximized: true,
  });
});

it.each([
  { x: 100, y: -300 },
  { x: 1400, y: 100 },
  { x: 100, y: 900 },
])('centres the window when its title bar is out of reach at %j', (corner) => {
  expect(restorePlacement({ ...onMonitor, ...corner }, [laptop])).not.toHaveProperty('x');
});

it.each([undefined, 'wide', { ...onMonitor, width: 3 }])('starts afresh from %j', (saved) => {
  expect(restorePlacement(saved, [monitor])).toEqual({
    width: 1280,
    height: 820,
    maximized: false,
  });
});
