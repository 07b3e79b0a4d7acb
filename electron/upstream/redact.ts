import { looksLikeSecret } from '#electron/manifests/secrets.ts';

const MASK = '[redacted]';

/** Masking anything shorter would garble ordinary text, and give the value away by its gaps. */
const SHORTEST = 4;
/** A shorter value turns up by chance inside words and images, so it counts only on its own. */
const SHORTEST_INSIDE_WORDS = 8;
/** The passwords that development setups come with, which everybody knows. */
const STOCK_PASSWORD =
  /^(?:admin|changeme|clickhouse|default|demo|elastic|example|grafana|guest|local|mariadb|mongo|mongodb|mysql|neo4j|ollama|oracle|pass|password|postgres|redis|root|secret|test|user)$/i;

function masked(value: unknown, mask: (text: string) => string): unknown {
  if (typeof value === 'string') return mask(value);
  if (typeof value === 'number') return mask(String(value)) === MASK ? MASK : value;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => masked(item, mask));
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [mask(key), masked(item, mask)]),
  );
}

/** Removes known values from text and JSON, in the encodings that programs commonly print. */
export class Redactor {
  readonly #secrets = new Set<string>();
  #pattern: RegExp | undefined;

  constructor(secrets: Iterable<string>) {
    for (const secret of secrets) this.add(secret);
  }

  add(secret: string): void {
    const value = secret.trim();
    if (value.length < SHORTEST || this.#secrets.has(value)) return;
    this.#secrets.add(value);
    this.#pattern = undefined;
  }

  text(text: string): string {
    if (this.#secrets.size === 0) return text;
    return text.replace((this.#pattern ??= patternOf(this.#secrets)), MASK);
  }

  /** Covers keys and numbers too. With nothing to redact, the value itself is returned. */
  json<Value>(value: Value): Value {
    return this.#secrets.size === 0 ? value : (masked(value, (text) => this.text(text)) as Value);
  }

  /**
   * A stock password is in tools' names and schemas by chance, and masking it would break them
   * and give it away. So there it counts only in text that shows a credential.
   */
  listing<Value>(value: Value): Value {
    const keys = new Redactor([...this.#secrets].filter((secret) => !STOCK_PASSWORD.test(secret)));
    if (keys.#secrets.size === this.#secrets.size) return this.json(value);
    return masked(value, (text) => (looksLikeSecret(text) ? this : keys).text(text)) as Value;
  }
}

/** Removes the user-info and the query of every address in a text. */
export function redactUrls(text: string): string {
  return text.replace(/https?:\/\/[^\s"'<>]+/gi, (url) =>
    url.replace(/\/\/[^/?]*@/, '//').replace(/\?.*/, '?…'),
  );
}

function patternOf(secrets: Set<string>): RegExp {
  const forms = new Set([...secrets].flatMap(formsOf));
  // Longest first, so that a secret that begins with another is masked whole.
  const sources = [...forms].sort((a, b) => b.length - a.length).map(sourceOf);
  return new RegExp(sources.join('|'), 'g');
}

function sourceOf(form: string): string {
  const source = form.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  if (form.length >= SHORTEST_INSIDE_WORDS) return source;
  return `(?<![A-Za-z0-9])${source}(?![A-Za-z0-9])`;
}

function formsOf(secret: string): string[] {
  const percent = encodeURIComponent(secret.toWellFormed());
  const json = JSON.stringify(secret).slice(1, -1);
  return [
    secret,
    percent,
    percent.replace(/%[0-9A-F]{2}/g, (code) => code.toLowerCase()),
    encodeURI(secret.toWellFormed()),
    new URLSearchParams({ '': secret }).toString().slice(1),
    json,
    json.replaceAll('/', '\\/'),
    json.replace(/[^ -~]/g, unicodeEscape),
    ...base64Forms(secret),
  ];
}

function unicodeEscape(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Inside longer data, such as `user:secret`, a value has one of three encodings. */
function base64Forms(secret: string): string[] {
  return (['base64', 'base64url'] as const).flatMap((encoding) => {
    const embedded = [0, 1, 2].map((shift) => {
      const bytes = Buffer.from(' '.repeat(shift) + secret);
      const [start, end] = [Math.ceil((shift * 4) / 3), Math.floor((bytes.length * 4) / 3)];
      return bytes.toString(encoding).slice(start, end);
    });
    return [Buffer.from(secret).toString(encoding), ...embedded];
  });
}
