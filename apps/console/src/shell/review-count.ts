import type { Review } from "@hookledger/client/api";
import { useLedger } from "../session/session.ts";

const MAX_COUNTED = 50;

/** Such as "3" or "50+". */
export function useReviewCount(status: Review["status"]): string | undefined {
  const { data: page } = useLedger(["review count", status], ({ reviews }) =>
    reviews.page({ status, limit: MAX_COUNTED }),
  );
  return page && `${page.data.length}${page.next_cursor === null ? "" : "+"}`;
}
