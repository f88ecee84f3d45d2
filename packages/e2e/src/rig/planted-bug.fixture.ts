/** The environment of a build with a bug: its rules throw as they announce a payment that has this reference. */
export function withBugOn(reference) {
  return onAnnouncing(reference, 'throw new TypeError("a planted bug")');
}

/** The environment of a build whose fold stands still for this long at each event that has this reference. */
export function withSlowRuleOn(reference, ms) {
  const block = `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${ms})`;
  return onAnnouncing(reference, `{ process.getBuiltinModule("fs").writeSync(2, "a slow rule\\n"); ${block} }`);
}

function onAnnouncing(reference, statement) {
  const patch = `
    const { stringify } = JSON;
    JSON.stringify = (value, ...rest) => {
      if (value?.specversion && value.data.reference === ${JSON.stringify(reference)}) ${statement};
      return stringify(value, ...rest);
    };`;
  return { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(patch)}` };
}
