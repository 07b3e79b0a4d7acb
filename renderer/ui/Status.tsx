import { CircleAlert, CircleCheck, CircleDashed, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

/** Each tone has a shape of its own, so that no state is colour alone. */
export const TONE_ICONS = {
  neutral: CircleDashed,
  accent: Info,
  good: CircleCheck,
  warning: TriangleAlert,
  bad: CircleAlert,
};

export type Tone = keyof typeof TONE_ICONS;

export function Status({
  tone = 'neutral',
  children,
}: {
  tone?: Tone;
  children: ReactNode;
}): ReactNode {
  const Icon = TONE_ICONS[tone];
  return (
    <span className="status" data-tone={tone}>
      <Icon size={13} />
      {children}
    </span>
  );
}
