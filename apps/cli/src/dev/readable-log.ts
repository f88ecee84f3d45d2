export interface ReadableLog {
  write(line: string): void;
  /** Until this is called only warnings and errors are printed, so that they don't bury the first screen. */
  showAll(): void;
}

/** Prints the services' JSON log for a person. Values stay JSON, so a user's text can't forge a line or a colour. */
export function readableLog(): ReadableLog {
  let quiet = true;
  return {
    showAll() {
      quiet = false;
    },
    write(line) {
      const { level, time, service = "", msg, ...fields } = JSON.parse(line);
      const trouble = level === "warn" || level === "error";
      if (quiet && !trouble) return;
      const details = Object.entries(fields).map(
        ([key, value]) => ` ${key}=${JSON.stringify(value).replace(/^"([\w.:/-]+)"$/, "$1")}`,
      );
      console.log(
        `${new Date(time).toTimeString().slice(0, 8)} ${service.padEnd(12)} ${trouble ? `${level.toUpperCase()} ` : ""}${msg}${details.join("")}`,
      );
    },
  };
}
