import type { ReactNode } from "react";
import logo from "../logo.svg";

export function Brand(): ReactNode {
  return (
    <span className="brand">
      <img src={logo} alt="" width={24} height={24} /> Hookledger
    </span>
  );
}
