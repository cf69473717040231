import { buffer } from 'node:stream/consumers';
import { connect, findDaemon } from '@plugyard/host-daemon/client';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openCli, startServing } from '../../../test/support/cli.ts';
import { openDaemon } from '../../../test/support/daemon.ts';
import { hintedPlugin, writer } from '../../../test/support/hinted-server.ts';
import { serve } from '../../../test/support/loopback.ts';
import { connectClient } from './gateway-support.ts';

const TRACE = '0af7651916cd43dd8448eb211c80319c';
const PARENT = 'b7ad6b7169203331';
const CONTEXT = { traceparent: `00-${TRACE}-${PARENT}-01`, tracestate: 'vendor=1' };

/** A stand-in for an OpenTelemetry collector. */
async function openCollector() {
  const received: { path?: string; headers: Record<string, unknown>; body: string }[] = [];
  const { url } = await serve((request, response) => {
    void buffer(request).then((body) => {
      received.push({ path: request.url, headers: request.headers, body: String(body) });
      response.end();
    });
  });
  return { url, received };
}

async function openTraced(variables: Record<string, string>) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const daemon = await openDaemon();
  await daemon.install(hintedPlugin([writer()]));
  await daemon.api.tools.set('demo__write', 'allow');
  /** Gives the `_meta` that the server got. */
  async function send(way: '1.x over HTTP' | '2.x over HTTP', _meta: object, input = {}) {
    const { client } = await connectClient(way, daemon);
    const { content }: any = await client.callTool({ name: 'demo__write', arguments: input, _meta: { ..._meta } });
    return JSON.parse(content[0].text).meta;
  }
  return { ...daemon, send };
}

test("a call joins its client's trace, and its spans hold nothing of the call", async () => {
  const { url, received } = await openCollector();
  const { daemon, api, send } = await openTraced({
    OTEL_EXPORTER_OTLP_ENDPOINT: url,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_EXPORTER_OTLP_HEADERS: 'x-team=blue',
    OTEL_SERVICE_NAME: 'gateway',
  });
  const meta = await send('2.x over HTTP', CONTEXT, { text: 'private words' });
  await api.tools.call('demo__write', { fail: 'private words' });
  await api.tools.call('private words');
  await daemon.close();

  expect(received).toMatchObject([{ path: '/v1/traces', headers: { 'x-team': 'blue' } }]);
  expect(received[0]!.body).not.toMatch(/private|calls/);
  const [{ resource, scopeSpans }] = JSON.parse(received[0]!.body).resourceSpans;
  const plain = ({ attributes, ...rest }: any) => ({
    ...rest,
    ...Object.fromEntries(attributes.map(({ key, value }: any) => [key, value.stringValue])),
  });
  expect(plain(resource)['service.name']).toBe('gateway');
  const [request, whole, ...failed] = scopeSpans[0].spans.map(plain);
  expect(whole).toMatchObject({
    name: 'tools/call demo__write',
    kind: 2,
    traceId: TRACE,
    parentSpanId: PARENT,
    'mcp.method.name': 'tools/call',
    'mcp.protocol.version': '2026-07-28',
    'jsonrpc.request.id': expect.any(String),
    'gen_ai.tool.name': 'demo__write',
    'gen_ai.operation.name': 'execute_tool',
  });
  expect(request).toMatchObject({ name: 'tools/call write', kind: 3, parentSpanId: whole.spanId });
  expect(meta).toMatchObject({ ...CONTEXT, traceparent: `00-${TRACE}-${request.spanId}-01` });
  expect(failed.map((span: any) => [span.name, span['error.type'], span.status.code])).toEqual([
    ['tools/call write', 'tool_error', 2],
    ['tools/call demo__write', 'tool_error', 2],
    ['tools/call', 'NOT_FOUND', 2],
  ]);
});

test('with no exporter, a valid context passes as it came, and a malformed one does not', async () => {
  const { url, received } = await openCollector();
  const { daemon, send, logLines } = await openTraced({
    OTEL_EXPORTER_OTLP_ENDPOINT: url,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc',
  });
  const meta = await send('1.x over HTTP', { ...CONTEXT, baggage: 'user=ada' });
  expect(meta).toEqual({ ...CONTEXT, progressToken: expect.anything() });
  expect(await send('1.x over HTTP', { traceparent: `00-${'0'.repeat(32)}-${PARENT}-01` })).not.toHaveProperty(
    'traceparent',
  );
  await daemon.close();
  expect(received).toEqual([]);
  expect(logLines.join()).toContain('No traces are exported');
});

test('the bundled daemon exports protobuf by default', async () => {
  const { url, received } = await openCollector();
  const cli = openCli({ OTEL_EXPORTER_OTLP_ENDPOINT: url, OTEL_BSP_SCHEDULE_DELAY: '1' });
  await startServing(cli);
  await (await connect((await findDaemon(cli.home))!)).tools.call('none__such');
  await expect
    .poll(() => received)
    .toMatchObject([
      { headers: { 'content-type': 'application/x-protobuf' }, body: expect.stringContaining('tools/call') },
    ]);
});
