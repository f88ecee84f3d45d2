import { OutsideError } from "@hookledger/schemas";
import type { Hex } from "viem";
import { toFunctionSelector } from "viem/utils";
import { base58check } from "../address/base58check.ts";
import { SwitchedOffError } from "../chain-node.ts";
import { balanceCall, firstWord } from "../evm/multicall.ts";
import { json, type RestApi } from "../rest-api.ts";
import * as wire from "./wire.ts";

const DECIMALS = toFunctionSelector("decimals()");

/** An unknown account is `{}`. A 404 only means that the node does not serve the call. */
const account = json(wire.orNothing(wire.account).transform((found) => ({ found })));
const constantCall = json(wire.constantCall);

/** A node's latest state. Tron has no way to ask for an earlier one. */
export interface State {
  /** Null until TRX or a TRC-10 token has activated the address. */
  account(address: string): Promise<wire.Account | null>;
  /** Null where there is no contract, and empty if it reverts. Rejects with `tooLarge` if the call takes too long. */
  call(contract: string, data: Hex): Promise<Hex | null>;
  /** Of a TRC-20. Both are null where no contract answers with a number. */
  decimals(contract: string): Promise<number | null>;
  tokenBalance(contract: string, address: string): Promise<bigint | null>;
}

export function connectState({ get }: RestApi, host: string): State {
  async function call(contract: string, data: Hex): Promise<Hex | null> {
    const asked = { owner_address: contract, contract_address: contract, data: data.slice(2), visible: true };
    const { code, message, returned } = await get("/wallet/triggerconstantcontract", constantCall, asked);
    if (code === "SUCCESS") return message ? "0x" : returned;
    if (message.includes("does not support constant")) {
      throw new SwitchedOffError(
        `${host} runs no constant calls, so it shows no TRC-20 balances or decimals: set vm.supportConstant = true in its config.conf`,
      );
    }
    if (/OutOfTime|OutOfEnergy/.test(message)) {
      throw new OutsideError(`${host} ran out of time or energy in a constant call`, { tooLarge: true });
    }
    if (code === "CONTRACT_VALIDATE_ERROR") return null;
    if (code === "CONTRACT_EXE_ERROR") return "0x";
    // Any other code, such as SERVER_BUSY, says nothing about the contract.
    throw new OutsideError(`${host} failed to run a constant call`);
  }

  async function callForNumber(contract: string, data: Hex): Promise<bigint | null> {
    const returned = await call(contract, data);
    return returned && firstWord(returned);
  }

  return {
    call,
    // With `visible`, the ids of TRC-10 tokens are plain digits.
    account: async (address) => (await get("/wallet/getaccount", account, { address, visible: true })).found,
    async decimals(contract) {
      const decimals = await callForNumber(contract, DECIMALS);
      return decimals === null ? null : Number(decimals);
    },
    tokenBalance: (contract, address) => callForNumber(contract, balanceCall(evmAddress(address))),
  };
}

/** An address as contracts take it: without its first byte, 41. */
export function evmAddress(address: string): Hex {
  return `0x${Buffer.from(base58check.decode(address).subarray(1)).toString("hex")}`;
}
