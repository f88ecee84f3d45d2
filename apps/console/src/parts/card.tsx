import type { ReactNode } from "react";

interface CardProps {
  title: string;
  controls?: ReactNode;
  children: ReactNode;
}

export function Card({ title, controls, children }: CardProps): ReactNode {
  return (
    <section className="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {controls && <div className="row">{controls}</div>}
      </header>
      {children}
    </section>
  );
}
