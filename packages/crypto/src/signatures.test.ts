import { describe, expect, it } from "vitest";
import { signHex, signText, signTimestamped, verifyHex, verifyText, verifyTimestamped } from "./signatures.ts";

const body = Buffer.from('{"id":"évt"}');

// The expected signatures come from `openssl dgst -sha256 -hmac`.
describe.each([
  {
    scheme: "a timestamped body",
    secret: "whsec_example",
    expected: "v1=28f8969e4bf1114720503ee2b07394c04d7d9a5231c060cb593787d9302ac266",
    sign: (secret) => signTimestamped(secret, "1700000000", body),
    verify: (secrets, signature) => verifyTimestamped(secrets, "1700000000", body, signature),
  },
  {
    scheme: "a text",
    secret: "personal secret",
    expected: "leBr3eUpzV8MlJPS7oGZ10GUqkABa7VZibgj83qaYW0=",
    sign: (secret) => signText(secret, "0xabc123"),
    verify: (secrets, signature) => verifyText(secrets, "0xabc123", signature),
  },
])("the signature of $scheme", ({ secret, expected, sign, verify }) => {
  it("agrees with OpenSSL", () => {
    expect(sign(secret)).toBe(expected);
  });

  it("is valid under any one of several secrets, and under no other", () => {
    expect(verify([secret, "other"], expected)).toBe(true);
    expect(verify(["other", secret], expected)).toBe(true);
    expect(verify(["other"], expected)).toBe(false);
    expect(verify([], expected)).toBe(false);
  });

  it("is invalid when cut, extended or changed at any place", () => {
    const changed = [...expected].flatMap((_, at) => [
      expected.slice(0, at),
      `${expected.slice(0, at)}!${expected.slice(at + 1)}`,
      `${expected.slice(0, at)}é${expected.slice(at + 1)}`,
    ]);
    expect([...changed, `${expected}0`].filter((signature) => verify([secret], signature))).toEqual([]);
  });
});

it.each([
  ["sha256", "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"],
  [
    "sha512",
    "164b7a7bfcf819e2e395fbe73b56e0a387bd64222e831fd610270cd7ea2505549758bf75c05a994a6d034f65f8f0e6fdcaeab1a34d4a6b4b636e070a38bce737",
  ],
])("the hex HMAC with %s matches RFC 4231, and is taken in either case", (hash, expected) => {
  const message = "what do ya want for nothing?";
  expect(signHex(hash, "Jefe", message)).toBe(expected);
  expect(verifyHex(hash, ["other", "Jefe"], message, expected.toUpperCase())).toBe(true);
  expect(verifyHex(hash, ["other"], message, expected)).toBe(false);
});
