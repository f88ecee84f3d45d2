import type { TransferView } from "@hookledger/schemas";
import type { SettingsRow, TransferRow } from "../books/rows.ts";
import { amountView, chainView, type Heads, timeView } from "./values.ts";

export function transferView(transfer: TransferRow, settings: SettingsRow, heads?: Heads): TransferView {
  return {
    id: transfer.id,
    version: transfer.version,
    direction: transfer.direction,
    status: transfer.status,
    environment: transfer.environment,
    chain: transfer.chain,
    txid: transfer.txid,
    from: transfer.from,
    to: transfer.to,
    asset: transfer.asset,
    contract: transfer.contract,
    token_id: transfer.tokenId,
    amount: amountView(transfer.units, transfer.decimals),
    ...chainView(transfer, settings, heads),
    created_at: timeView(transfer.createdAt),
  };
}
