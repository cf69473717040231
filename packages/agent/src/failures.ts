import { isJsonObject, messageOf, PlugyardError, type Remedy, truncate } from '@plugyard/core';
import { APICallError, RetryError } from 'ai';
import { modelName, type Provider } from './provider.js';

const MAX_QUOTE_LENGTH = 300;
/** A shorter key is a placeholder for a local server, and masking it would garble the text. */
const SHORTEST_MASKED_KEY = 8;

/** What the server said. There is no status if it was never reached, or broke off while answering. */
export interface ProviderError {
  status: number | undefined;
  message: string;
}

export function toProviderError(thrown: unknown): ProviderError {
  const error = RetryError.isInstance(thrown) ? thrown.lastError : thrown;
  if (APICallError.isInstance(error)) {
    // A server whose errors are not in OpenAI's shape leaves only the status text in the message.
    const message = (error.data === undefined && error.responseBody) || error.message;
    return { status: error.statusCode, message };
  }
  // An error in mid-stream comes as the server's own object.
  return { status: undefined, message: messageOf(isJsonObject(error) ? (error.message ?? 'no reason') : error) };
}

export function isTooLong({ status, message }: ProviderError): boolean {
  return status === 400 && /context.(length|size|window)|maximum prompt length|too many tokens/i.test(message);
}

/** Explains a provider's error to the owner. It keeps no `cause`, since the SDK's errors hold the whole request. */
export function explain(rejection: ProviderError, provider: Provider): PlugyardError {
  const { status, message } = rejection;
  const { id, baseUrl, apiKey } = provider;
  const server = URL.parse(baseUrl)?.host ?? `The ${id} provider`;
  const masked = apiKey.length < SHORTEST_MASKED_KEY ? message : message.replaceAll(apiKey, '[key]');
  const quote = truncate(masked.replace(/\s+/g, ' ').trim(), MAX_QUOTE_LENGTH);
  const failed = (text: string, hint: string, remedy?: Remedy): PlugyardError =>
    new PlugyardError('PROVIDER_FAILED', text, { hint, remedy });

  // Such responses repeat a part of the key, so they are not quoted. Grok's comes with status 400.
  if (status === 401 || /(incorrect|invalid) api.key/i.test(message)) {
    return failed(`${server} refused the API key.`, 'Set another key.', { action: 'set-provider', provider: id });
  }
  if (status === 429) {
    return /quota|billing|credit/i.test(message)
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
  if (isTooLong(rejection)) return failed(`That is more than the model can read at once: ${quote}`, 'Ask for less.');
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
