import type { ReactNode } from "react";
import { encode } from "uqr";

const QUIET_ZONE_MODULES = 4;

export function QrCode({ text }: { text: string }): ReactNode {
  const { data, size } = encode(text, { ecc: "M", border: QUIET_ZONE_MODULES });
  const path = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return (
    <svg className="qr-code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={`QR code of ${text}`}>
      <path d={path} shapeRendering="crispEdges" />
    </svg>
  );
}
