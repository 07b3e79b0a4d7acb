// Finds well-known shapes only. Every repetition is bounded or anchored, since the text is hostile.

const CREDENTIAL_WORD =
  /(?:token|secret|password|passwd|passphrase|credentials?|(?:api|access|secret|private)key)$/;
const SHORT_CREDENTIAL_WORD = /^(?:auth|authorization|bearer|cookie|jwt|pass|pat)$/;
const KEY_QUALIFIER =
  /^(?:api|access|account|admin|app|auth|client|encryption|license|master|private|role|secret|service|signing|subscription)$/;
const HARMLESS_QUALIFIER =
  /^(?:cache|continuation|cursor|foreign|idempotency|issue|max|min|next|object|page|partition|per|primary|project|public|publishable|sort|space)$/;
const CREDENTIAL_MENTION = /^(?:(?:api)?key|token|secret|password)s?$/;
/** What people add to tell two credentials apart. */
const VARIANT_WORD =
  /^(?:admin|backup|base|dev|live|local|new|old|personal|primary|prod|production|ro|rw|secondary|staging|test|value|work)$/;
const SWITCH_WORD = /^(?:allow|disable|enable|has|is|no|require|skip|use)$/;

const SWITCH_VALUE =
  /^(?:|0|1|true|false|yes|no|on|off|none|auto|basic|bearer|oauth2?|interactive|azcli)$/i;
/** A key in base64 can start with a slash too, so that alone makes no path. */
const FILE_PATH =
  /^(?:~|\.{1,2}|[A-Za-z]:)[\\/]|^\/(?:etc|home|mnt|opt|root|run|srv|tmp|Users|var)\/|^[\\/].*\.[A-Za-z]{2,5}$/;
const LONG_WORD = /^[\w+=.,-]{16,}$/;
/** One part of a name that a person made up, such as `Samples2` or `8B`. */
const NAME_PART = /^(?:[A-Z]?[a-z]{0,14}|[A-Z]{1,6})\d{0,4}[A-Za-z]?$/;

/** One that holds a slash is told from a port, or a port's placeholder, by how it starts. */
export const URL_PASSWORD =
  /:\/\/[^\s/:@[]{0,200}:([^\s/]{1,500}|(?!\d{1,5}\b|[/_${])[^\s@"']{1,500})@/;

const MARKERS = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY/,
  /(?:gh[pousr]_[A-Za-z0-9]{20}|github_pat_\w{20}|glpat-[\w-]{20})/,
  /(?<![\w-])sk-(?=[\w-]{0,60}[A-Z0-9])[\w-]{20}/,
  /\b[sr]k_(?:live|test)_[A-Za-z0-9]{10}/,
  /\b(?:xox[abeprs]|xapp)-[A-Za-z0-9-]{10}/,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  /\bAIza[\w-]{35}/,
  /\b(?:npm|hf|ntn|sbp|lin_api|whsec)_[A-Za-z0-9]{30}/,
  /(?<![\w-])eyJ[\w-]{8,2000}\.eyJ[\w-]{8}/,
  /\bBearer (?=[\w.~+/-]{0,200}\d)[\w.~+/-]{12}/i,
  /^Bearer (?!(?:tokens?|auth|authentication)$)\S+$/i,
  /^Basic (?=.{0,200}[\d=])[A-Za-z0-9+/]{8,}={0,2}$/,
  /[?&](?:key|sig|signature)=[\w%+/-]{8}/i,
  URL_PASSWORD,
];

/** `name=value`, `"name": "value"` even inside a JSON string, and a whole `Name: value` header line. */
const ASSIGNMENTS = [
  /(?<![\w.-])([\w.-]{1,80})=(?=["']?([^\s&;"']{1,200}))/g,
  /"([\w.-]{1,80})\\{0,3}" ?: ?\\{0,3}"(?=((?:(?!\\{1,3}")[^"]){1,200}))/g,
  /^(?:--[\w-]{1,80}=)?([\w-]{1,80}): ?((?:Bearer |Basic |Token )?\S+)$/gi,
];

function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z0-9])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);
}

/**
 * Whether a variable, header, flag or setting of this name holds a credential. Its last word
 * decides: `API_TOKEN` does, and `TOKEN_URL` and `max_tokens` do not.
 */
export function isCredentialKey(name: string): boolean {
  const words = wordsOf(name);
  const last = words.at(-1) ?? '';
  const qualifier = words.at(-2) ?? '';
  if (SWITCH_WORD.test(words[0] ?? '')) return false;
  if (last === 'key') {
    const isVariable = qualifier !== '' && name === name.toUpperCase();
    return KEY_QUALIFIER.test(qualifier) || (isVariable && !HARMLESS_QUALIFIER.test(qualifier));
  }
  if (last === 'token') return !HARMLESS_QUALIFIER.test(qualifier);
  // Alone, `PWD` is the working directory.
  if (last === 'pwd') return name !== 'PWD';
  return CREDENTIAL_WORD.test(last) || SHORT_CREDENTIAL_WORD.test(last);
}

/** Whether a long word looks made by a machine, as keys are. */
export function isOpaque(word: string): boolean {
  const parts = word.split(/[-_]/);
  const isName = parts.length > 2 && parts.every((part) => NAME_PART.test(part));
  // A licence key comes in groups too, but in capitals.
  if (isName && /[a-z]{3}/.test(word)) return false;
  return /\d/.test(word) && (/[A-Z]/.test(word) || /[a-z\d]{12}/.test(word));
}

/** As in `API_KEY_PROD` or `x-functions-key`: enough only with a value that looks like a key. */
function mentionsCredential(name: string): boolean {
  const words = wordsOf(name);
  if (VARIANT_WORD.test(words.at(-1) ?? '')) words.pop();
  return (
    CREDENTIAL_MENTION.test(words.at(-1) ?? '') && !HARMLESS_QUALIFIER.test(words.at(-2) ?? '')
  );
}

/** Whether a value is a credential by its name. A switch or the path of a key file is not. */
export function isNamedCredential(name: string, value: unknown): boolean {
  if (typeof value !== 'string' && typeof value !== 'number') return false;
  const text = String(value).trim();
  if (isCredentialKey(name)) return !SWITCH_VALUE.test(text) && !FILE_PATH.test(text);
  return LONG_WORD.test(text) && isOpaque(text) && mentionsCredential(name);
}

/** The same for a query, where a bare `key` or `sig` is a credential by convention. */
export function isQueryCredential(name: string, value: string): boolean {
  return isNamedCredential(/^(?:key|sig|signature)$/i.test(name) ? 'secret' : name, value);
}

/** Whether text holds a known kind of token, a password in a URL, or `credential_name=value`. */
export function looksLikeSecret(value: string): boolean {
  if (MARKERS.some((marker) => marker.test(value))) return true;
  if (!/[=:]/.test(value)) return false;
  return ASSIGNMENTS.some((assignment) =>
    Array.from(value.matchAll(assignment)).some(([, name = '', text]) =>
      isNamedCredential(name, text),
    ),
  );
}
