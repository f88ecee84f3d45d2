/** A machine with these programs, on which an installer adds `installs`. It notes what is said and run. */
export function machine(programs, { installs = [], isRoot = false, canAsk = true } = {}) {
  const present = new Set(programs);
  const seen = [];
  return {
    seen,
    isRoot,
    canAsk,
    findProgram: (name) => (present.has(name) ? name : null),
    findPostgresFolders: () => (present.has("initdb") ? ["bin"] : []),
    findChromium: () => (present.has("chromium") ? "chromium" : null),
    say: (message) => seen.push(message),
    succeeds(command) {
      if (command[0] === "docker") return present.has("docker");
      seen.push(command.join(" "));
      for (const program of installs) present.add(program);
      return installs.length > 0;
    },
  };
}
