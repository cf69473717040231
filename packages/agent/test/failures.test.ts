import { expect, test } from 'vitest';
import { serve } from '../../../test/support/loopback.ts';
import { holds, KEY, openAgent, PHOTO } from './support.ts';

async function agentOn(handler: Parameters<typeof serve>[0]) {
  const { url } = await serve(handler);
  return openAgent({}, { providers: () => [{ id: 'openai', baseUrl: `${url}/v1`, apiKey: KEY, model: 'llama' }] });
}

test.each([
  [401, `Incorrect API key provided: ${KEY.slice(0, 12)}***`, 'PROVIDER_FAILED', 'refused the API key'],
  [400, `Incorrect API key provided: ${KEY}`, 'PROVIDER_FAILED', 'refused the API key'],
  [429, 'Rate limit reached', 'RATE_LIMITED', 'too many requests'],
  [429, 'You exceeded your current quota', 'PROVIDER_FAILED', 'out of credit'],
  [
    429,
    'You exceeded your current quota, check your billing details. Please retry in 31s.',
    'RATE_LIMITED',
    'too many',
  ],
  [429, 'Request too large for llama on tokens per min (TPM)', 'PROVIDER_FAILED', 'more than the model can read'],
  [404, 'model not found', 'PROVIDER_FAILED', 'no model "llama"'],
  [503, `Overloaded for Bearer ${KEY}`, 'PROVIDER_FAILED', 'Overloaded for Bearer [key]'],
])('status %i "%s" becomes a plain message with no key in it', async (status, message, code, said) => {
  const { say, settings } = await agentOn((_, response) => {
    response.writeHead(status, { 'retry-after': '0' }).end(JSON.stringify({ error: { message } }));
  });
  const { error } = await say('hi', { attachments: [PHOTO] });
  expect(error).toMatchObject({ code, message: expect.stringContaining(said), hint: expect.any(String) });
  expect(holds(error, KEY.slice(0, 12))).toBe(false);
  expect(settings.records.list('')).toEqual([]);
});

test('an answer that breaks off keeps what was said', async () => {
  const { say } = await agentOn((_, response) => {
    response.end(`data: ${JSON.stringify({ choices: [{ delta: { content: 'Half' } }] })}\n\n`);
  });
  expect(await say('hi')).toMatchObject({
    text: 'Half',
    error: { message: expect.stringContaining('no complete answer') },
  });
});

test('a stop ends the wait for a server that says nothing', async () => {
  const stop = new AbortController();
  const { say } = await agentOn(() => stop.abort());
  expect((await say('hi', { signal: stop.signal })).error?.code).toBe('CANCELLED');
});

test('with no provider, a message is answered with how to set one up', async () => {
  const { say } = await openAgent({}, { providers: () => [] });
  expect((await say('hi')).error).toMatchObject({
    code: 'NEEDS_SETUP',
    remedy: { action: 'set-provider', provider: 'openai' },
  });
});
