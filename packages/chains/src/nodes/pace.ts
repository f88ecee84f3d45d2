/** How many calls to have under way at once. It finds a node's rate limit, which a fixed burst would hit for ever. */
export interface Pace {
  limit(): number;
  succeeded(calls?: number): void;
  failed(): void;
}

export function createPace(max: number): Pace {
  let limit = max;
  return {
    limit: () => limit,
    succeeded(calls = 1) {
      limit = Math.min(max, limit + calls);
    },
    failed() {
      limit = Math.ceil(limit / 2);
    },
  };
}
