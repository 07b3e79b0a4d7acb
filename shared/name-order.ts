const collator = new Intl.Collator(undefined, { numeric: true });

/** Sorts as a person would: "group 2" comes before "group 10". */
export function inNameOrder<Item>(items: readonly Item[], nameOf: (item: Item) => string): Item[] {
  return items.toSorted((one, other) => collator.compare(nameOf(one), nameOf(other)));
}

export function byName<Item extends { name: string }>(items: readonly Item[]): Item[] {
  return inNameOrder(items, ({ name }) => name);
}
