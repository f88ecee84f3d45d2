import { type ComponentProps, type ReactNode, useState } from "react";
import { groupDigits } from "../format.ts";
import { Money } from "../parts/money.tsx";
import { type Interval, PERIODS, type Series } from "./series.ts";

const BARS_PER_LABEL = 6;

interface ChartProps {
  series: Series;
  interval: Interval;
  of: ComponentProps<typeof Money>["of"];
}

/** The figure above the bars is the total, or the bar's that has the pointer or the focus. */
export function Chart({ series, interval, of }: ChartProps): ReactNode {
  const [chosenAt, setChosenAt] = useState<string | null>(null);
  const chosen = series.bars.find(({ at }) => at === chosenAt);
  const { payments } = chosen ?? series;
  const when = (at: string): string =>
    interval === "hour" ? `${at.slice(0, 10)} ${at.slice(11, 16)} UTC` : at.slice(0, 10);

  return (
    <figure className="chart padded">
      <figcaption>
        <Money of={of} amount={chosen?.amount ?? series.total} />{" "}
        <small>
          {groupDigits(payments)} {payments === 1 ? "payment" : "payments"},{" "}
          {chosen ? when(chosen.at) : `last ${PERIODS[interval].label}`}
        </small>
      </figcaption>
      <div className="axis" aria-hidden>
        {series.ticks.map((tick) => (
          <span key={tick}>{groupDigits(tick)}</span>
        ))}
      </div>
      <ol className="bars" onPointerLeave={() => setChosenAt(null)}>
        {series.bars.map(({ at, amount, percent }, index) => (
          <li key={at}>
            {amount !== "0" && (
              <button
                type="button"
                aria-label={`${when(at)}: ${amount} ${of.asset}`}
                onPointerEnter={() => setChosenAt(at)}
                onFocus={() => setChosenAt(at)}
                onBlur={() => setChosenAt(null)}
              >
                <span style={{ height: `${percent}%` }} />
              </button>
            )}
            {index % BARS_PER_LABEL === BARS_PER_LABEL / 2 && (
              <small aria-hidden>{interval === "hour" ? at.slice(11, 16) : at.slice(5, 10)}</small>
            )}
          </li>
        ))}
      </ol>
    </figure>
  );
}
