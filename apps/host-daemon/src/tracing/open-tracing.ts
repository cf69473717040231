import type { Logger } from 'pino';
import type { Tracing } from './otlp.js';

/**
 * Undefined, with nothing loaded, unless OpenTelemetry's standard variables ask for traces. Its SDK reads them from
 * `process.env`. A value that is not supported is logged, and does not keep the daemon from starting.
 */
export async function openTracing(version: string, log: Logger): Promise<Tracing | undefined> {
  const read = (name: string): string | undefined => process.env[`OTEL_${name}`]?.trim().toLowerCase() || undefined;
  const hasEndpoint = read('EXPORTER_OTLP_TRACES_ENDPOINT') ?? read('EXPORTER_OTLP_ENDPOINT');
  const exporter = read('TRACES_EXPORTER') ?? (hasEndpoint ? 'otlp' : 'none');
  if (exporter === 'none' || read('SDK_DISABLED') === 'true') return undefined;
  const protocol = read('EXPORTER_OTLP_TRACES_PROTOCOL') ?? read('EXPORTER_OTLP_PROTOCOL') ?? 'http/protobuf';
  if (!exporter.split(/\s*,\s*/).includes('otlp') || (protocol !== 'http/protobuf' && protocol !== 'http/json')) {
    log.warn({ exporter, protocol }, 'No traces are exported: only otlp is supported, as http/protobuf or http/json.');
    return undefined;
  }
  return (await import('./otlp.js')).exportOverOtlp(protocol, version, log);
}
