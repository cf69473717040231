import { isUtf8 } from 'node:buffer';
import { isJsonObject, type JsonObject, type Launch, type ToolResult } from '@plugyard/core';
import type { CommandResult, GrantRequest } from '@plugyard/host';
import { stringify } from 'yaml';
import type { FetchFixture } from '../rig/fetch-fixtures.js';
import { mergeGrants } from '../scenario/grants.js';

const MAX_BODY_BYTES = 1_000_000;

/** What an author did by hand, as the steps of a scenario that expects the same again. */
export class Recording {
  readonly #steps: object[] = [];
  /** By value, the text that stands in for each secret. */
  readonly #standIns = new Map<string, string>();
  // These three come before the first step, and so must be there when a replay starts the plugin.
  readonly #settings: Record<string, string> = {};
  readonly #firstFixtures: FetchFixture[] = [];
  #grants: GrantRequest | undefined;

  get isEmpty(): boolean {
    return this.#steps.length === 0;
  }

  set(key: string, value: string, isSecret: boolean): void {
    if (isSecret && value) this.#standIns.set(value, `stand-in-for-${key}`);
    const saved = isSecret && value ? `stand-in-for-${key}` : value;
    if (this.isEmpty) this.#settings[key] = saved;
    else this.#steps.push({ set: { [key]: saved } });
  }

  grant(request: GrantRequest): void {
    if (this.isEmpty) this.#grants = mergeGrants(this.#grants, request);
    else this.#steps.push({ grant: mergeGrants(request) });
  }

  call(tool: string, input: JsonObject, files: Record<string, string>, result: ToolResult): void {
    const given = Object.entries(input).filter(([key]) => !Object.hasOwn(files, key));
    this.#steps.push({
      call: tool,
      ...(given.length > 0 && { input: Object.fromEntries(given) }),
      ...(Object.keys(files).length > 0 && { files }),
      expect: expectationOf(result),
    });
  }

  command(line: string, result: CommandResult): void {
    const expect = result.ok ? { replies: result.replies } : { error: { code: result.error.code } };
    this.#steps.push({ command: line, expect });
  }

  /** Passes requests on, and notes each answer that is text as the plugin reads it, so that a replay needs no network. */
  tap(fetch: Launch['fetch']): Launch['fetch'] {
    return async (url, init) => {
      const response = await fetch(url, init);
      const { status, headers, body } = response;
      const type = headers.get('content-type');
      const fixture: FetchFixture = { url: String(url), method: init?.method, status };
      if (type) fixture.headers = { 'content-type': type };
      if (this.isEmpty) this.#firstFixtures.push(fixture);
      else this.#steps.push({ fetch: [fixture] });
      if (!body) return response;
      const tapped = new Response(body.pipeThrough(keepText((text) => Object.assign(fixture, { text }))), response);
      return Object.defineProperties(tapped, {
        url: { value: response.url },
        redirected: { value: response.redirected },
      });
    };
  }

  toYaml(name: string): string {
    const settings = Object.keys(this.#settings).length > 0 ? this.#settings : undefined;
    const hide = (_key: unknown, value: unknown): unknown =>
      typeof value === 'string' ? this.#hideSecrets(value) : value;
    const fetch = this.#firstFixtures.length > 0 ? this.#firstFixtures : undefined;
    return stringify({ name, settings, grants: this.#grants, fetch, steps: this.#steps }, hide, {
      lineWidth: 0,
      aliasDuplicateObjects: false,
    });
  }

  /** As in the host, a short secret is left alone inside other text, where it may be an ordinary word. */
  #hideSecrets(text: string): string {
    return [...this.#standIns]
      .filter(([secret]) => secret.length >= 8)
      .reduce(
        (hidden, [secret, standIn]) =>
          hidden.replaceAll(secret, standIn).replaceAll(encodeURIComponent(secret), standIn),
        text,
      );
  }
}

/** An asset gets a new id each time, so only its name is expected. */
function expectationOf(result: ToolResult): object {
  if (!result.ok) {
    const { code, message } = result.error;
    // The host's own messages may name the temporary home.
    return { error: code === 'TOOL_FAILED' ? { code, message } : { code } };
  }
  if (result.assets?.length) return { assets: result.assets.map(({ name }) => ({ name })) };
  return isJsonObject(result.data) ? { data: result.data } : { text: result.text };
}

function keepText(onText: (text: string) => void): TransformStream<Uint8Array, Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  return new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size <= MAX_BODY_BYTES) chunks.push(chunk);
      controller.enqueue(chunk);
    },
    flush() {
      const bytes = Buffer.concat(chunks);
      if (size <= MAX_BODY_BYTES && isUtf8(bytes)) onText(bytes.toString());
    },
  });
}
