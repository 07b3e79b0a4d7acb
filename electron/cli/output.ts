/** What can move a terminal's cursor, reorder its text, or hide in it. */
const UNSEEN = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;
const SUMMARY_CHARACTERS = 72;

export type Cell = string | number | boolean | null | undefined;

function escaped(character: string): string {
  const units = character.split('').map((unit) => unit.charCodeAt(0).toString(16));
  return units.map((unit) => `\\u${unit.padStart(4, '0')}`).join('');
}

/** Spells such characters as JSON does, so that text from servers and users stays text. */
export function visible(text: string): string {
  return text.replace(UNSEEN, escaped);
}

function textOf(lines: string[]): string {
  return lines.map((line) => `${visible(line)}\n`).join('');
}

export function printLines(lines: string[]): void {
  process.stdout.write(textOf(lines));
}

export function jsonLines(value: unknown): string[] {
  return JSON.stringify(value, null, 2).split('\n');
}

/** One line for a program, and indented for a terminal. */
export function printJson(value: object): void {
  printLines(process.stdout.isTTY ? jsonLines(value) : [JSON.stringify(value)]);
}

/** For the person at the terminal. Standard output keeps to the result. */
export function tell(...lines: string[]): void {
  process.stderr.write(textOf(lines));
}

function cellText(cell: Cell): string {
  if (typeof cell === 'boolean') return cell ? 'yes' : 'no';
  return visible(String(cell ?? '')) || '-';
}

function aligned(rows: Cell[][]): string[] {
  const texts = rows.map((row) => row.map(cellText));
  const widths: number[] = [];
  for (const row of texts) {
    row.forEach((text, column) => (widths[column] = Math.max(widths[column] ?? 0, text.length)));
  }
  const padded = texts.map((row) => row.map((text, column) => text.padEnd(widths[column] ?? 0)));
  return padded.map((row) => row.join('  ').trimEnd());
}

/** The keys of each row are the headings. `empty` stands for no rows, and offers the next step. */
export function table(rows: Record<string, Cell>[], empty: string): string[] {
  const [first] = rows;
  if (!first) return [empty];
  const headings = Object.keys(first).map((heading) => heading.toUpperCase());
  return aligned([headings, ...rows.map((row) => Object.values(row))]);
}

/** One thing's facts, a line each. Those that are `undefined` are left out. */
export function facts(values: Record<string, Cell>): string[] {
  return aligned(Object.entries(values).filter(([, value]) => value !== undefined));
}

/** A titled list after a blank line, or nothing if there are no items. */
export function section(title: string, items: string[]): string[] {
  return items.length === 0 ? [] : ['', `${title}:`, ...items.map((item) => `  ${item}`)];
}

/** The start of a long text, for a table's cell. */
export function summary(text = ''): string {
  const line = text.trim().replace(/[ \t\r\n]+/g, ' ');
  if (line.length <= SUMMARY_CHARACTERS) return line;
  return `${line.slice(0, SUMMARY_CHARACTERS - 1)}…`;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

export function names(things: { name: string }[]): string {
  return things.map(({ name }) => name).join(', ');
}
