import { UsageError } from './run.ts';

const UNIT_MS: Record<string, number> = { m: 60_000, h: 3_600_000, d: 86_400_000 };

type Parser<Value> = (text: string) => Value;

export function wholeNumber(flag: string, max = Number.MAX_SAFE_INTEGER): Parser<number> {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) <= max) return Number(text);
    const range = max === Number.MAX_SAFE_INTEGER ? '' : ` up to ${max}`;
    throw new UsageError(`${flag} takes a whole number${range}.`);
  };
}

/** The origin of a team's service. Its error never quotes the text, which may hold a password. */
export function httpsOrigin(flag: string): Parser<string> {
  return (text) => {
    const url = URL.parse(text);
    if (url?.protocol === 'https:' && url.href === `${url.origin}/`) return url.origin;
    throw new UsageError(
      `${flag} takes an https address with nothing after its host and port, such as https://brain.example.com.`,
    );
  };
}

/** For a file that cannot go through a pipe, where `-` would make or seek a file of that name. */
export function namedFile(text: string): string {
  if (text !== '-') return text;
  throw new UsageError('This command cannot use standard input or output. Name a file.');
}

/** A span from now, such as `12h`, or an ISO 8601 time with its zone, which the service checks. */
function instant(flag: string, direction: 1 | -1): Parser<string> {
  return (text) => {
    const [, amount, unit = ''] = /^(\d{1,5})([mhd])$/.exec(text) ?? [];
    const span = Number(amount) * (UNIT_MS[unit] ?? 0);
    if (amount) return new Date(Date.now() + direction * span).toISOString();
    const [, minute, seconds = ':00', zone] =
      /^(\d{4}-\d\d-\d\dT\d\d:\d\d)(:[\d.]+)?(Z|[+-]\d\d:\d\d)$/.exec(text) ?? [];
    if (minute) return `${minute}${seconds}${zone}`;
    throw new UsageError(
      `${flag} takes a span (30m, 12h, 7d) or a time with its zone (2030-01-31T17:00Z).`,
    );
  };
}

export function futureInstant(flag: string): Parser<string> {
  return instant(flag, 1);
}

export function pastInstant(flag: string): Parser<string> {
  return instant(flag, -1);
}

/** The value of an option that has a `--no-…` form, which clears the field. */
export function clearable(value: string | false | undefined): string | null | undefined {
  return value === false ? null : value;
}

export function requireChange(changes: object): void {
  if (Object.values(changes).some((value) => value !== undefined)) return;
  throw new UsageError('Name something to change. --help lists the options.');
}

/** The verbs of anything that has an enabled switch. */
export const SWITCHES = [
  { verb: 'enable', enabled: true, done: 'Enabled' },
  { verb: 'disable', enabled: false, done: 'Disabled' },
] as const;
