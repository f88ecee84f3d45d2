/** How far a reader has come, and how far there is to go. */
export interface Sample {
  at: number;
  head: number;
  done: number;
}

/**
 * Returns a function that takes a sample, and tells whether the backlog is a worry: the reader has not yet reached
 * what was there `lastingMs` ago, and is no nearer the head than it was then. A rebuild that gains is no worry.
 */
export function watchBacklog(lastingMs: number): (sample: Sample) => boolean {
  const samples: Sample[] = [];
  return (sample) => {
    samples.push(sample);
    while ((samples[1]?.at ?? Infinity) <= sample.at - lastingMs) samples.shift();
    const [then = sample] = samples;
    return (
      sample.at - then.at >= lastingMs && sample.done < then.head && sample.head - sample.done >= then.head - then.done
    );
  };
}
