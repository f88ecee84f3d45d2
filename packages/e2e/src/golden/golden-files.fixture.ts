import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";

// A golden is a folder, such as 0.1.0/chain-shop, with all that one deployment of a release had stored when it stopped:
//
//   backup.log.gz    what `hookledger log export` wrote
//   database.sql.gz  a pg_dump of its schema, as plain SQL
//   streams.json.gz  LOG and EVENTS: their configuration, each message with subject and headers, and their consumers
//   chains.json.gz   the state of its chains, if it had any
//   books.json.gz    its configuration, what its API showed, and the work that it left in flight
//
// These stand for what users have stored, so never change or remove one. recorder/record.fixture.ts makes new ones.

export const goldenPath = (...parts) => fileURLToPath(new URL(parts.join("/"), import.meta.url));

export const readGoldenText = (...parts) => gunzipSync(readFileSync(goldenPath(...parts))).toString();

export const readGoldenJson = (...parts) => JSON.parse(readGoldenText(...parts));

/** The names of all goldens, such as "0.1.0/chain-shop". */
export const listGoldens = () =>
  readdirSync(goldenPath("."))
    .filter((entry) => /^\d+\.\d+\.\d+/.test(entry))
    .flatMap((version) => readdirSync(goldenPath(version)).map((story) => `${version}/${story}`));

/** A golden's books.json.gz, with its `streams`, its `events` as objects and the path of its `backup`. */
export function readGolden(name) {
  const streams = readGoldenJson(name, "streams.json.gz");
  const events = streams.EVENTS.messages.map((message) => JSON.parse(bytesOf(message).toString()));
  return { name, ...readGoldenJson(name, "books.json.gz"), streams, events, backup: goldenPath(name, "backup.log.gz") };
}

export const bytesOf = ({ latin1 }) => Buffer.from(latin1, "latin1");
