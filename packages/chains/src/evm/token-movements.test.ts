import { encodeAbiParameters, pad, toEventSelector, toHex } from "viem";
import { expect, test } from "vitest";
import { tokenMovements } from "./token-movements.ts";

const [contract, from, to, operator] = ["c", "a", "b", "d"].map((digit) => `0x${digit.repeat(40)}`);
const word = (value) => toHex(value, { size: 32 });
const log = (event, indexed, data, address = contract) => ({
  address,
  topics: [toEventSelector(event), ...indexed.map((topic) => pad(topic))],
  data,
});
const TRANSFER = "Transfer(address,address,uint256)";
const SINGLE = "TransferSingle(address,address,address,uint256,uint256)";
const BATCH = "TransferBatch(address,address,address,uint256[],uint256[])";
const moved = (tokenId, units) => ({ from, to, contract, tokenId, units });

test("tells an amount from a token id by the number of topics", () => {
  const logs = [log(TRANSFER, [from, to], word(100_000_000n)), log(TRANSFER, [from, to, word(100_000_000n)], "0x")];
  expect(tokenMovements(logs)).toEqual([moved(null, 100_000_000n), moved("100000000", 1n)]);
});

test("reads ERC-1155, whose first topic is the operator and whose ids fill 256 bits", () => {
  const id = 2n ** 256n - 1n;
  const single = encodeAbiParameters([{ type: "uint256" }, { type: "uint256" }], [id, 3n]);
  const lists = [{ type: "uint256[]" }, { type: "uint256[]" }];
  const batch = encodeAbiParameters(lists, [
    [7n, 8n],
    [1n, 2n],
  ]);
  const logs = [log(SINGLE, [operator, from, to], single), log(BATCH, [operator, from, to], batch)];
  expect(tokenMovements(logs)).toEqual([moved(id.toString(), 3n), moved("7", 1n), moved("8", 2n)]);
});

test.each([
  ["an approval", log("Approval(address,address,uint256)", [from, to], word(5n))],
  ["Polygon's coin", log(TRANSFER, [from, to], word(5n), "0x0000000000000000000000000000000000001010")],
  ["a transfer with no amount", log(TRANSFER, [from, to], "0x")],
  ["a transfer with nothing indexed", log(TRANSFER, [], word(5n))],
  ["a batch that claims endless ids", log(BATCH, [operator, from, to], `${word(32n)}${"f".repeat(64)}`)],
  ["a log with no topics", { address: contract, topics: [], data: "0x" }],
])("%s moves nothing", (_, entry) => {
  expect(tokenMovements([entry])).toEqual([]);
});
