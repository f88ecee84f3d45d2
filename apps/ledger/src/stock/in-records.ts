/** With the longest references, this many still fit one record. */
export const MAX_ADDRESSES_PER_RECORD = 500;

/** Splits a list of addresses into the parts that go into one record each. */
export function inRecords<Item>(items: Item[]): Item[][] {
  const length = Math.ceil(items.length / MAX_ADDRESSES_PER_RECORD);
  return Array.from({ length }, (_, at) =>
    items.slice(at * MAX_ADDRESSES_PER_RECORD, (at + 1) * MAX_ADDRESSES_PER_RECORD),
  );
}
