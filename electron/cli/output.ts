import { visible } from '#shared/words.ts';

const SUMMARY_CHARACTERS = 72;

export type Cell = string | number | boolean | null | undefined;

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

/** The cause of bad health, which can end in several lines of a server's stderr. */
export function causeLines(cause: string | null): string[] {
  return section('Cause', cause?.split(/\r?\n/) ?? []);
}

/** The start of a long text, for a table's cell. */
export function summary(text = ''): string {
  const line = text.trim().replace(/[ \t\r\n]+/g, ' ');
  if (line.length <= SUMMARY_CHARACTERS) return line;
  return `${line.slice(0, SUMMARY_CHARACTERS - 1)}…`;
}

export function names(things: { name: string }[]): string {
  return things.map(({ name }) => name).join(', ');
}
