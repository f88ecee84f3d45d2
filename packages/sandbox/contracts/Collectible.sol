// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// As much of ERC-721 as a transfer needs. Its log has the same first topic as a token's, and one topic more.
contract Collectible {
    mapping(uint256 => address) public ownerOf;

    event Transfer(address indexed from, address indexed to, uint256 indexed tokenId);

    function transferFrom(address from, address to, uint256 tokenId) external {
        ownerOf[tokenId] = to;
        emit Transfer(from, to, tokenId);
    }
}
