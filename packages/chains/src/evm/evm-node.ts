import { type CallOutside, type Network, OutsideError } from "@hookledger/schemas";
import { numberToHex, toFunctionSelector } from "viem/utils";
import type { Endpoint } from "../chain.ts";
import type { ChainNode } from "../chain-node.ts";
import { evmNetworkId } from "../config/presets.ts";
import { createEvmScanner } from "./evm-scanner.ts";
import { connectRpc, RpcError } from "./json-rpc.ts";
import { readReceipt } from "./read-receipt.ts";
import { createTracer, TRANSACTION_TRACES } from "./tracer.ts";
import * as wire from "./wire.ts";

const DECIMALS_CALL = toFunctionSelector("decimals()");
const BALANCE_CALL = toFunctionSelector("balanceOf(address)");
const WORD_LENGTH = 66;

const maybeHeader = wire.header.nullable();
const maybeReceipt = wire.receipt.nullable();

export function connectEvmNode(network: Network, endpoint: Endpoint, call: CallOutside): ChainNode {
  const rpc = connectRpc(endpoint, call);
  const tracer = createTracer(rpc, TRANSACTION_TRACES);
  const listedTokens = new Set(network.assets.map(({ contract }) => contract));

  return {
    scanner: createEvmScanner(network, rpc),

    networkId: async () => evmNetworkId(await rpc("eth_chainId", [], wire.quantity)),

    async tokenDecimals(contract) {
      try {
        const answer = await rpc("eth_call", [{ to: contract, data: DECIMALS_CALL }, "latest"], wire.bytes);
        return answer.length < WORD_LENGTH ? null : Number(answer.slice(0, WORD_LENGTH));
      } catch (error) {
        if (error instanceof RpcError && error.refusal !== "passing") return null;
        throw error;
      }
    },

    async isUsed(address) {
      for (const method of ["eth_getBalance", "eth_getTransactionCount"])
        if ((await rpc(method, [address, "latest"], wire.quantity)) > 0n) return true;
      const data = BALANCE_CALL + address.slice(2).padStart(WORD_LENGTH - 2, "0");
      for (const to of [...listedTokens].filter((contract) => contract !== null))
        if (/[1-9a-f]/.test((await rpc("eth_call", [{ to, data }, "latest"], wire.bytes)).slice(2))) return true;
      return false;
    },

    head: () => rpc("eth_getBlockByNumber", ["latest", false], wire.header),

    async finalized() {
      try {
        return (await rpc("eth_getBlockByNumber", ["finalized", false], maybeHeader))?.number ?? null;
      } catch (error) {
        // Each kind of node has its own way to refuse a tag that it lacks, and a gateway may make a 500 of it.
        if (error instanceof RpcError || (error instanceof OutsideError && error.status === 500)) return null;
        throw error;
      }
    },

    header: (number) => rpc("eth_getBlockByNumber", [numberToHex(number), false], maybeHeader),

    async transaction({ txid, settle }) {
      const receipt = await rpc("eth_getTransactionReceipt", [txid], maybeReceipt);
      if (!receipt?.blockHash || typeof receipt.blockNumber !== "number") return { kind: "absent" };
      if (receipt.transactionHash !== txid) throw new OutsideError("a node sent the receipt of another transaction");
      const reading = await readReceipt({ rpc, trace: settle ? null : tracer, listedTokens }, receipt);
      return { kind: "found", block: { hash: receipt.blockHash, number: receipt.blockNumber }, reading };
    },
  };
}
