/** The environment of a build with a bug: its rules throw as they announce a payment that has this reference. */
export function withBugOn(reference) {
  const patch = `
    const { stringify } = JSON;
    JSON.stringify = (value, ...rest) => {
      if (value?.specversion && value.data.reference === ${JSON.stringify(reference)}) throw new TypeError("a planted bug");
      return stringify(value, ...rest);
    };`;
  return { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(patch)}` };
}
