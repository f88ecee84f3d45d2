/** One line of `hookledger doctor`. A warning is a risk that may have been chosen, or what can't be seen from here. */
export interface Check {
  level: "ok" | "warning" | "fault";
  subject: string;
  found: string;
  remedy?: string | undefined;
}

export function ok(subject: string, found: string): Check {
  return { level: "ok", subject, found };
}

export function warning(subject: string, found: string, remedy: string): Check {
  return { level: "warning", subject, found, remedy };
}

export function fault(subject: string, found: string, remedy: string | undefined): Check {
  return { level: "fault", subject, found, remedy };
}

export function orOk(troubles: Check[], subject: string, found: string): Check[] {
  return troubles.length > 0 ? troubles : [ok(subject, found)];
}
