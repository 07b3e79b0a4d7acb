/** The distinct names in space-separated scopes. What is no scope name by RFC 6749 is left out. */
export function scopeNames(...scopes: (string | undefined)[]): string[] {
  const names = scopes.flatMap((scope) => scope?.split(/\s+/) ?? []);
  return [...new Set(names)].filter((name) => /^[!#-[\]-~]+$/.test(name));
}
