import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { Badge } from "../parts/badge.tsx";
import { useSession } from "../session/session.ts";
import { useReviewCount } from "./review-count.ts";

const SECTIONS = [
  ["", "Overview"],
  ["invoices", "Invoices"],
  ["payments", "Payments"],
  ["reviews", "Reviews"],
  ["deliveries", "Deliveries"],
  ["balances", "Balances"],
  ["journal", "Journal"],
  ["webhooks", "Webhooks"],
] as const;

export function Navigation(): ReactNode {
  const [path] = useLocation();
  const { alerts } = useSession().status;
  const reviews = useReviewCount("open");

  return (
    <nav className="navigation" aria-label="Sections">
      {SECTIONS.map(([section, label]) => (
        <Link key={section} href={`/${section}`} aria-current={path.split("/")[1] === section ? "page" : undefined}>
          {label}
          {section === "" && alerts.length > 0 && <Badge tone="bad">{alerts.length}</Badge>}
          {section === "reviews" && reviews && reviews !== "0" && <Badge tone="warn">{reviews}</Badge>}
        </Link>
      ))}
    </nav>
  );
}
