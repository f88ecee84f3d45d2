import { stringifyWithUnits } from "@hookledger/schemas";
import { customType, type PgColumn } from "drizzle-orm/pg-core";
import type { z } from "zod";

const KEY_TYPE = 'text COLLATE "C"';

/** Text that is only ever compared, never read in a language's order. That makes its index fast. */
export const key = customType<{ data: string }>({ dataType: () => KEY_TYPE });

export const instant = customType<{ data: number; driverData: string }>({
  dataType: () => "timestamp (3) with time zone",
  toDriver: (ms) => new Date(ms).toISOString(),
  fromDriver: (text) => Date.parse(text),
});

/** Base units. It has no precision of its own, since a sum may outgrow a uint256. */
export const units = customType<{ data: bigint; driverData: string }>({
  dataType: () => "numeric",
  toDriver: String,
  fromDriver: BigInt,
});

export const bytes = customType<{ data: Uint8Array }>({ dataType: () => "bytea" });

/** JSON that holds users' own text. It is kept as text, because jsonb refuses NUL and reorders keys. */
export const verbatimJson = customType<{ data: unknown; driverData: string }>({
  dataType: () => "text",
  toDriver: (value) => JSON.stringify(value),
  fromDriver: (text) => JSON.parse(text),
});

/** JSON that holds base units, which `schema` turns into bigints again. */
export function jsonWithUnits<Data>(
  schema: z.ZodType<Data>,
): ReturnType<typeof customType<{ data: Data; driverData: string }>> {
  return customType<{ data: Data; driverData: string }>({
    dataType: () => "jsonb",
    toDriver: stringifyWithUnits,
    fromDriver: (value) => schema.parse(value),
  });
}

/** How a column's value goes into the JSON of a bulk write, and the SQL that reads it from the text there. */
export function bulkFormOf(column: PgColumn): {
  write: ((value: unknown) => unknown) | null;
  read(text: string): string;
} {
  const type = column.getSQLType().replace(/ COLLATE .*/, "");
  if (type === "bytea")
    return {
      write: (value) => toBuffer(value as Uint8Array).toString("base64"),
      read: (text) => `decode(${text}, 'base64')`,
    };
  // The column's precision rounds the double to the very millisecond.
  if (type.startsWith("timestamp")) return { write: null, read: (text) => `to_timestamp(${text}::float8 / 1000)` };
  const isConverted = column.columnType === "PgCustomColumn" && column.getSQLType() !== KEY_TYPE;
  return { write: isConverted ? (value) => column.mapToDriverValue(value) : null, read: (text) => `${text}::${type}` };
}

function toBuffer({ buffer, byteOffset, length }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, length);
}
