import { test } from "vitest";
import { asset, ETHEREUM } from "../testing/networks.fixture.ts";
import { given } from "../testing/scene.fixture.ts";
import { confirmed, depositAddress, invoice, settings } from "../testing/steps.fixture.ts";

const DAI = { network: ETHEREUM.id, contract: "dai" };
const withDai = (decimals) => ({ ...ETHEREUM, assets: [...ETHEREUM.assets, asset("DAI", "dai", decimals)] });
const unchecked = (decimals) => settings({ networks: [withDai(decimals)], unconfirmed: [DAI] });
const nodeSays = (decimals) => () => ({ type: "decimals.confirmed", ...DAI, decimals });
const deposit = (txid) => confirmed("5", { to: "ada", asset: "DAI", on: withDai(6), txid });

test("a token credits nothing until a node has confirmed the decimals that the books have", () => {
  given(unchecked(6), depositAddress("ada"))
    .when(deposit("a"))
    .gives({ payments: ["confirming 5"], entries: [] })
    .when(nodeSays(18))
    .gives({ outcome: "ignored" })
    .when(nodeSays(6))
    .gives({ payments: ["confirmed 5"] });
});

test("settings that a node has checked release the payments that waited, in the right decimals", () => {
  given(unchecked(4), depositAddress("ada"), deposit("a"))
    .when(settings({ networks: [withDai(6)] }))
    .gives({ payments: ["confirmed 5"] });
});

test("a start while the node is down holds back only tokens whose decimals are new", () => {
  const usdt = { network: ETHEREUM.id, contract: ETHEREUM.assets[0].contract };
  given(settings({ networks: [withDai(4)] }), depositAddress("ada"), invoice())
    .when(settings({ networks: [withDai(6)], unconfirmed: [usdt, DAI] }), confirmed("100"), deposit("a"))
    .gives({ payments: ["confirmed 100", "confirming 5"] });
});

test("the books keep their first id", () => {
  const identified = (id) => () => ({ type: "books.identified", id });
  given(identified("one")).refuses(identified("two"), "conflict", "already have the id one");
});
