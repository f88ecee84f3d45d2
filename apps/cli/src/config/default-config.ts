export const DEFAULT_CONFIG = "hookledger.yaml";
