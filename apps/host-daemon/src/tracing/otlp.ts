import {
  defaultTextMapGetter,
  defaultTextMapSetter,
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  trace,
} from '@opentelemetry/api';
import { setGlobalErrorHandler, W3CTraceContextPropagator } from '@opentelemetry/core';
import { OTLPTraceExporter as JsonExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { messageOf, traceContextIn, withDeadline } from '@plugyard/core';
import type { Tracer } from '@plugyard/host';
import type { Logger } from 'pino';

const EXPORTERS = { 'http/protobuf': ProtobufExporter, 'http/json': JsonExporter };
const KINDS = { server: SpanKind.SERVER, client: SpanKind.CLIENT };
/** A collector that is down must not hold up a stop. */
const LAST_EXPORT_MS = 2000;

export interface Tracing {
  tracer: Tracer;
  /** Sends the spans that are left. Never rejects. */
  close(): Promise<void>;
}

export function exportOverOtlp(protocol: keyof typeof EXPORTERS, version: string, log: Logger): Tracing {
  const warn = (error: unknown): void => log.warn(`Traces could not be exported: ${messageOf(error)}`);
  setGlobalErrorHandler(warn);
  const provider = new BasicTracerProvider({
    resource: defaultResource()
      .merge(resourceFromAttributes({ 'service.name': 'plugyard', 'service.version': version }))
      .merge(detectResources({ detectors: [envDetector] })),
    spanProcessors: [new BatchSpanProcessor(new EXPORTERS[protocol]())],
  });
  const spans = provider.getTracer('plugyard', version);
  const propagator = new W3CTraceContextPropagator();

  const tracer: Tracer = {
    start({ name, kind, parent = {}, attributes }) {
      const above = propagator.extract(ROOT_CONTEXT, parent, defaultTextMapGetter);
      const span = spans.startSpan(name, { kind: KINDS[kind], attributes }, above);
      const carrier = {};
      propagator.inject(trace.setSpan(ROOT_CONTEXT, span), carrier, defaultTextMapSetter);
      return {
        context: traceContextIn(carrier),
        end(finalName, more) {
          if (more['error.type']) span.setStatus({ code: SpanStatusCode.ERROR });
          span.updateName(finalName).setAttributes(more).end();
        },
      };
    },
  };
  return { tracer, close: () => withDeadline(provider.shutdown().catch(warn), LAST_EXPORT_MS, () => undefined) };
}
