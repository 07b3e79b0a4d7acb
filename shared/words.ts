/** What can move a terminal's cursor, reorder its text, or hide in it. */
const UNSEEN = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** "1 tool", "2 tools". */
export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

function escaped(character: string): string {
  const units = character.split('').map((unit) => unit.charCodeAt(0).toString(16));
  return units.map((unit) => `\\u${unit.padStart(4, '0')}`).join('');
}

/** Spells such characters as JSON does, so that text from servers and users stays text. */
export function visible(text: string): string {
  return text.replace(UNSEEN, escaped);
}
