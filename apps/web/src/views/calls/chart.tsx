import type { ReactNode } from 'react';
import type { Activity } from '../../api/types.js';
import { counted, formatDuration, formatTime } from '../../ui/format.js';

type Bucket = Activity['buckets'][number];

export function ActivityChart({ calls, failed, medianMs, p95Ms, buckets }: Activity): ReactNode {
  return (
    <div className="halves">
      <Bars
        title="Volume"
        figure={`Latest ${counted(calls, 'call')}`}
        names={['in all', `${failed.toLocaleString()} failed`]}
        buckets={buckets}
        heights={(bucket) => [bucket.calls, bucket.failed]}
        format={String}
      />
      <Bars
        title="Latency"
        figure={`${formatDuration(medianMs)} median`}
        names={[`95th percentile, ${formatDuration(p95Ms)}`, 'median']}
        buckets={buckets}
        heights={(bucket) => [bucket.p95Ms ?? 0, bucket.medianMs ?? 0]}
        format={formatDuration}
      />
    </div>
  );
}

interface BarsProps {
  title: string;
  figure: string;
  /** Of the whole bar, and of the part that is drawn over it. */
  names: [string, string];
  buckets: Bucket[];
  heights: (bucket: Bucket) => [number, number];
  format: (height: number) => string;
}

function Bars({ title, figure, names, buckets, heights, format }: BarsProps): ReactNode {
  const top = Math.max(...buckets.map((bucket) => heights(bucket)[0]));
  return (
    <figure className="card chart" data-chart={title}>
      <figcaption>
        <span className="help">{title}</span>
        <strong>{figure}</strong>
        <span className="legend help">
          <span className="whole">{names[0]}</span>
          <span className="part">{names[1]}</span>
        </span>
      </figcaption>
      <svg
        viewBox={`0 0 ${buckets.length} 1`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`${title} over time, at most ${format(top)}`}
      >
        {buckets.map(
          (bucket, index) =>
            bucket.calls > 0 && (
              <g key={bucket.at}>
                <title>{`${formatTime(bucket.at)}: ${heights(bucket).map(format).join(' / ')}`}</title>
                {heights(bucket).map((value, layer) => {
                  const height = value && Math.max(value / top, 0.03);
                  return (
                    <rect
                      key={layer}
                      className={layer ? 'part' : 'whole'}
                      x={index + 0.12}
                      width={0.76}
                      y={1 - height}
                      height={height}
                    />
                  );
                })}
              </g>
            ),
        )}
      </svg>
      <div className="axis help">
        <span>{formatTime(buckets[0]?.at ?? 0)}</span>
        <span>peak {format(top)}</span>
        <span>{formatTime(buckets.at(-1)?.at ?? 0)}</span>
      </div>
    </figure>
  );
}
