const MOST_GROUPS = 1000;

type Claims = Record<string, unknown>;

export interface GroupReading {
  groups: string[];
  /** Why the claim gave none. */
  trouble: string | null;
}

function member(value: unknown, key: string): unknown {
  const has = typeof value === 'object' && value !== null && Object.hasOwn(value, key);
  return has ? (value as Claims)[key] : undefined;
}

function none(trouble: string): GroupReading {
  return { groups: [], trouble };
}

/** The groups in an ID token's claims. `claim` is a name or, failing that, a dotted path. */
export function readGroups(claims: Claims, claim: string): GroupReading {
  const value = member(claims, claim) ?? claim.split('.').reduce<unknown>(member, claims);
  const names: unknown[] = [value].flat();
  // With too many groups, a provider points elsewhere for them. What is left may be only a part.
  const overflowed =
    member(member(claims, '_claim_names'), claim) !== undefined ||
    (claim === 'groups' && claims.hasgroups === true) ||
    names.length > MOST_GROUPS;

  if (overflowed) {
    return none(
      `The "${claim}" claim overflowed, so it gives no groups. Have the provider send only those that this app needs, ${MOST_GROUPS} at most.`,
    );
  }
  if (value === undefined || value === null) {
    return none(
      `The ID token has no "${claim}" claim, so it gives no groups. Check the claim's name and the scopes.`,
    );
  }
  if (!names.every((name) => typeof name === 'string')) {
    return none(`The "${claim}" claim is not a list of names. Name another claim.`);
  }
  return { groups: [...new Set(names)], trouble: null };
}
