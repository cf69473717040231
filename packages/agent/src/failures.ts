import { isJsonObject, messageOf, PlugyardError, type Remedy, truncate } from '@plugyard/core';
import { APICallError, type FinishReason, RetryError } from 'ai';
import { modelName, type Provider } from './provider.js';

const MAX_QUOTE_LENGTH = 300;
/** A shorter key is a placeholder for a local server, and masking it would garble the text. */
const SHORTEST_MASKED_KEY = 8;

/** What the server said. There is no status if it was never reached, or broke off while answering. */
export interface ProviderError {
  status: number | undefined;
  message: string;
  /** Such as `context_length_exceeded`. */
  code?: string;
}

const TOO_LONG =
  /context.(length|size|window)|maximum prompt length|too many tokens|(prompt|input) is too long|input tokens?( count)?.{0,40} exceed|request too large/i;
/** Grok's comes with status 400. */
const BAD_KEY = /(incorrect|invalid) api.key|api.key not valid/i;
/** Gemini speaks of a quota, and of billing, for a limit that passes in a minute. */
const PASSING_LIMIT = /per.?min|retry in|retryDelay|try again in|resource.(has been )?exhausted/i;

export function toProviderError(thrown: unknown): ProviderError {
  const error = RetryError.isInstance(thrown) ? thrown.lastError : thrown;
  if (APICallError.isInstance(error)) {
    // A server whose errors are not in OpenAI's shape leaves only the status text in the message.
    const message = (error.data === undefined && error.responseBody) || error.message;
    return { status: error.statusCode, message, code: detailsOf(error.data).code };
  }
  if (error instanceof Error || !isJsonObject(error)) return { status: undefined, message: messageOf(error) };
  // An error in mid-stream comes as the server's own object.
  const { message = 'no reason', code } = detailsOf(error);
  return { status: undefined, message, code };
}

function detailsOf(body: unknown): { message?: string; code?: string } {
  if (!isJsonObject(body)) return {};
  const { message, code } = isJsonObject(body.error) ? body.error : body;
  return { ...(typeof message === 'string' && { message }), ...(typeof code === 'string' && { code }) };
}

/** OpenAI also says so with a 429, when one request is more than the account may send in a minute. */
export function isTooLong({ message, code }: ProviderError): boolean {
  return code === 'context_length_exceeded' || TOO_LONG.test(message);
}

/** No other request would fare better. */
export function isAboutAccount({ status, message }: ProviderError): boolean {
  return [401, 402, 403, 429].includes(status ?? 0) || BAD_KEY.test(message);
}

/** The error for an answer that the server ended before the model did. */
export function explainFinish(reason: FinishReason): PlugyardError | undefined {
  if (reason === 'content-filter') {
    return new PlugyardError('PROVIDER_FAILED', "The provider's content filter stopped the answer.", {
      hint: 'Ask in other words, or try another model.',
    });
  }
  if (reason !== 'length') return undefined;
  return new PlugyardError('LIMIT_EXCEEDED', 'The answer was cut off at the longest that this model can give.', {
    hint: 'Say "go on" to continue.',
  });
}

/** Explains a provider's error to the owner. It keeps no `cause`, since the SDK's errors hold the whole request. */
export function explain(rejection: ProviderError, provider: Provider): PlugyardError {
  const { status, message, code } = rejection;
  const { id, baseUrl, apiKey } = provider;
  const server = URL.parse(baseUrl)?.host ?? `The ${id} provider`;
  const masked = apiKey.length < SHORTEST_MASKED_KEY ? message : message.replaceAll(apiKey, '[key]');
  const quote = truncate(masked.replace(/\s+/g, ' ').trim(), MAX_QUOTE_LENGTH);
  const failed = (text: string, hint: string, remedy?: Remedy): PlugyardError =>
    new PlugyardError('PROVIDER_FAILED', text, { hint, remedy });

  // Such responses repeat a part of the key, so they are not quoted.
  if (status === 401 || BAD_KEY.test(message)) {
    return failed(`${server} refused the API key.`, 'Set another key.', { action: 'set-provider', provider: id });
  }
  if (isTooLong(rejection)) return failed(`That is more than the model can read at once: ${quote}`, 'Ask for less.');
  const isUnpaid = status === 402 || code === 'insufficient_quota';
  if (status === 429 || isUnpaid) {
    return isUnpaid || (/quota|billing|credit/i.test(message) && !PASSING_LIMIT.test(message))
      ? failed(`The account at ${server} is out of credit.`, 'Add some, and ask again.')
      : new PlugyardError('RATE_LIMITED', `${server} is getting too many requests from this account.`, {
          hint: 'Wait a minute, and ask again.',
        });
  }
  if (status === 404) {
    return failed(
      `${server} has no model "${modelName(provider)}" at that address: ${quote}`,
      'Check the base URL, which usually ends in /v1, or name another model.',
      { action: 'set-config', key: 'model' },
    );
  }
  if (status === undefined) {
    return failed(
      `${server} gave no complete answer: ${quote}`,
      'Check the connection and the base URL, and ask again.',
    );
  }
  return failed(`${server} answered with status ${status}: ${quote}`, 'Ask again, or try another model.');
}

export function noProvider(message: string): PlugyardError {
  return new PlugyardError('NEEDS_SETUP', message, {
    hint: 'Set up OpenAI, or a compatible server such as Ollama (http://localhost:11434/v1).',
    remedy: { action: 'set-provider', provider: 'openai' },
  });
}
