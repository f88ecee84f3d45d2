export function percentile(values: Iterable<number>, share: number): number {
  const sorted = Float64Array.from(values).sort();
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))] ?? Number.NaN;
}

export function median(values: number[]): number {
  return percentile(values, 0.5);
}

export function whole(value: number): string {
  return Math.round(value).toLocaleString("en-US");
}

/** Prints Markdown, as the docs hold it. */
export function printTable(title: string, [headings = [], ...rows]: (string | number)[][]): void {
  const line = (cells: (string | number)[]): string => `| ${cells.join(" | ")} |`;
  console.log([`\n${title}\n`, line(headings), line(headings.map(() => "---")), ...rows.map(line)].join("\n"));
}

export async function timed(action: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await action();
  return performance.now() - startedAt;
}
