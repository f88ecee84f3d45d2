const MAX_ANSWER_MS = 15_000;

/** A webhook request, ready to post as often as a test likes. */
export interface Delivery {
  headers: Record<string, string>;
  body: string;
}

export interface Answer {
  /** Null if the hook could not be reached or took too long. */
  status: number | null;
  ok: boolean;
  text: string;
}

/** Posts as providers do: it follows no redirect, and a failure is an answer like any other. */
export async function postDelivery(url: string, { headers, body }: Delivery, signal?: AbortSignal): Promise<Answer> {
  const cancel = new AbortController();
  const abort = (): void => cancel.abort();
  const timer = setTimeout(abort, MAX_ANSWER_MS);
  signal?.addEventListener("abort", abort);
  try {
    const reply = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal: cancel.signal });
    return { status: reply.status, ok: reply.ok, text: await reply.text() };
  } catch {
    return { status: null, ok: false, text: "" };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}
