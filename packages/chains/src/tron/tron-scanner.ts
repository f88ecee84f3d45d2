import { OutsideError } from "@hookledger/schemas";
import { z } from "zod";
import { hash, json, type RestApi } from "../rest-api.ts";
import { type ScannedBlock, type Scanner, spanOfBlocks, spot } from "../scanner.ts";
import { readTransaction } from "./read-transaction.ts";
import * as wire from "./wire.ts";

// Each transaction is parsed by itself, so that a stranger's odd one can't stop the scan for good.
const body = z.object({ transactions: z.array(z.looseObject({ txID: hash })).default([]) });
const fullBlock = json(wire.orNothing(z.intersection(wire.header, body)));
const infoList = json(wire.orNothing(z.array(z.looseObject({ id: hash })))).transform((infos) => infos ?? []);

/** A block shows what senders attached, and its transactions' infos what code did. */
export function createTronScanner({ get }: RestApi, listed: ReadonlySet<string | null>): Scanner {
  async function readBlock(height: number): Promise<ScannedBlock> {
    const { transactions, ...header } = await get("/wallet/getblock", fullBlock, {
      id_or_num: `${height}`,
      detail: true,
    });
    if (transactions.length === 0) return { header, spotted: [] };
    const infos = await get("/wallet/gettransactioninfobyblocknum", infoList, { num: height });
    const infoById = new Map(infos.map((info) => [info.id, info]));

    const spotted = await Promise.all(
      transactions.map(async (sent) => {
        if (!infoById.has(sent.txID)) throw new OutsideError("a node has a block, but not its transactions' infos");
        const info = wire.info.safeParse(infoById.get(sent.txID)).data;
        const transaction = wire.transaction.safeParse(sent).data;
        if (!info || !transaction) return [];
        const { movements } = await readTransaction(info, listed, async () => transaction);
        return spot(movements, listed, { txid: info.id, height, time: header.time });
      }),
    );
    return { header, spotted: spotted.flat() };
  }

  // A block lists its transactions, so an answer that lacks one is noticed at once.
  return { span: (range) => spanOfBlocks(range, readBlock), recheck: async () => [] };
}
