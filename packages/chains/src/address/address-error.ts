/** The message reads on from the name of the field: "address: has a wrong checksum". */
export class AddressError extends Error {}
