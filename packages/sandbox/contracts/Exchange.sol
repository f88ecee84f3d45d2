// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {Token} from "./Token.sol";

/// Pays many recipients in one transaction, as an exchange's withdrawals do. Coin moves by internal calls.
contract Exchange {
    struct Payout {
        /// Zero for the chain's own coin.
        address token;
        address to;
        uint256 amount;
    }

    function payOut(Payout[] calldata payouts) external payable {
        for (uint256 i = 0; i < payouts.length; i++) {
            Payout calldata payout = payouts[i];
            bool paid;
            if (payout.token == address(0)) (paid,) = payout.to.call{value: payout.amount}("");
            else paid = Token(payout.token).transfer(payout.to, payout.amount);
            require(paid, "payout failed");
        }
    }
}
