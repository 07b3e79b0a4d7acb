import type { ReactNode } from 'react';

/** Controls other than line ends and tabs, and all that a font draws as nothing. */
const INVISIBLE = /((?![\n\r\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}])/u;

function codePoint(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}

/** Text that someone else wrote: whole, never markup, and with nothing hidden in it. */
export function ServerText({ children = '' }: { children?: string }): ReactNode {
  return (
    <span className="server-text">
      {children.split(INVISIBLE).map((part, index) =>
        index % 2 === 0 ? (
          part
        ) : (
          <mark key={index} title="An invisible character">
            {codePoint(part)}
          </mark>
        ),
      )}
    </span>
  );
}
