import type { VNode } from 'preact';
import type { Label } from '../words.js';

// Widths are percentages and heights are pixels, so a plot fits any screen and its text keeps its size.

export interface Column {
  name: string;
  /** One for each series. */
  values: number[];
  /** The list of what one series counts in this column. */
  linkOf?: (series: number) => string;
}

export type Series = Label & { link: string };

const HEIGHT = 150;
const MOST_AXIS_LABELS = 8;

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The least round number at or above `most` whose half is whole too. */
function axisTop(most: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(1, most)));
  const rounds = [12, 16, 20, 30, 40, 60, 80, 100].map((tenths) => (tenths * magnitude) / 10);
  return rounds.find((round) => round >= most && round % 2 === 0) ?? most;
}

/** A number that leads to the list of what it counts. */
export function Count({ value, link }: { value: number; link: string }): VNode {
  if (value === 0) return <>0</>;
  return (
    <a href={link}>
      <span data-count>{value.toLocaleString()}</span>
    </a>
  );
}

export function StackedColumns(props: { caption: string; series: Series[]; columns: Column[] }): VNode {
  const { caption, series, columns } = props;
  const top = axisTop(Math.max(...columns.map(({ values }) => sum(values))));
  const yOf = (value: number): number => HEIGHT * (1 - value / top);
  const slot = 100 / columns.length;
  const labelEvery = columns.length > MOST_AXIS_LABELS ? Math.ceil(columns.length / 5) : 1;
  return (
    <figure class="plot">
      <svg width="100%" height={HEIGHT + 24} aria-hidden="true">
        {[0, top / 2, top].map((tick) => (
          <g key={tick}>
            <line class="grid" x1={0} x2="100%" y1={yOf(tick)} y2={yOf(tick)} />
            <text x={-8} y={yOf(tick) + 4} text-anchor="end">
              {tick.toLocaleString([], { notation: 'compact' })}
            </text>
          </g>
        ))}
        {columns.map(({ name, values }, at) => (
          <g key={name}>
            <title>{`${name}: ${series.map(({ text }, index) => `${text} ${values[index]}`).join(', ')}`}</title>
            {values.map((value, index) => (
              <rect
                class={`bar ${series[index]?.tone}`}
                x={`${(at + 0.2) * slot}%`}
                width={`${0.6 * slot}%`}
                y={yOf(sum(values.slice(0, index + 1)))}
                height={HEIGHT - yOf(value)}
              />
            ))}
            {(columns.length - 1 - at) % labelEvery === 0 && (
              <text x={`${(at + 0.5) * slot}%`} y={HEIGHT + 18} text-anchor="middle">
                {name}
              </text>
            )}
          </g>
        ))}
      </svg>
      <p class="legend">
        {series.map(({ text, tone, link }, index) => (
          <span key={text} class={tone}>
            <a href={link}>
              {text} <b data-count>{sum(columns.map(({ values }) => values[index] ?? 0)).toLocaleString()}</b>
            </a>
          </span>
        ))}
      </p>
      <details>
        <summary class="small">{caption}</summary>
        <table aria-label={caption}>
          <thead>
            <tr>
              <td />
              {series.map(({ text }) => (
                <th scope="col">{text}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {columns.map(({ name, values, linkOf }) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                {values.map((value, index) => (
                  <td>{linkOf ? <Count value={value} link={linkOf(index)} /> : value}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </figure>
  );
}

export function RankedBars({ bars }: { bars: { name: string; value: number; link: string }[] }): VNode {
  const most = Math.max(...bars.map(({ value }) => value));
  return (
    <ul class="ranked">
      {bars
        .toSorted((a, b) => b.value - a.value)
        .map(({ name, value, link }) => (
          <li key={name}>
            <a href={link}>
              {name}
              <svg width="100%" height={12} aria-hidden="true">
                <rect class="bar bad" width={`${(value / most) * 100}%`} height={12} rx={3} />
              </svg>
              <b data-count>{value.toLocaleString()}</b>
            </a>
          </li>
        ))}
    </ul>
  );
}
