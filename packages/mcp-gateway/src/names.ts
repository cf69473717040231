import { unescape } from 'node:querystring';
import { type ContentBlock, isJsonObject, type JsonObject, withHash } from '@plugyard/core';
import type { ViewOptions } from './view-options.js';

const NAMESPACE = 'plugyard://plugins/';
/** A client takes a resource for an MCP App only if its address has this scheme. */
const APP_SCHEME = 'ui://';
const APP_NAMESPACE = `${APP_SCHEME}plugyard/`;
/** Where a tool's `_meta` may name its app, besides `ui.resourceUri`. */
const APP_KEYS = ['ui/resourceUri', 'openai/outputTemplate'];
/** Such a link is for the client to open, or to show to its user. */
const WEB_ADDRESS = /^https?:\/\//i;
const TOOL_NAME = /^[\w.-]+$/;
const MAX_LINKS = 1000;

/** A resource as its own server knows it. */
export interface OwnAddress {
  instance: string;
  uri: string;
}

/** The names and addresses that one client sees. None depends on another plugin, so an install never renames anything. */
export class Names {
  /** The instance that is served alone. */
  readonly only: string | undefined;
  readonly #maxLength: number;
  /** The instance that last gave this client a link to each web address. */
  readonly #links = new Map<string, string>();

  constructor({ plugins, maxNameLength }: ViewOptions) {
    this.only = plugins.length === 1 ? plugins[0] : undefined;
    this.#maxLength = maxNameLength;
  }

  tool({ name, localName }: { name: string; localName: string }): string {
    const own = TOOL_NAME.test(localName) ? localName : name.replace(/^.*?__/, '');
    const shown = this.only === undefined || !name.includes('__') ? name : own;
    return shown.length <= this.#maxLength ? shown : withHash(shown.replaceAll('.', '_'), this.#maxLength, name);
  }

  prompt(prefix: string, name: string): string {
    return this.only === undefined ? `${prefix}__${name}` : name;
  }

  /** For a template too. */
  uri(instance: string, uri: string): string {
    if (this.only !== undefined) return uri;
    const id = encodeURIComponent(instance);
    return uri.startsWith(APP_SCHEME)
      ? `${APP_NAMESPACE}${id}/${uri.slice(APP_SCHEME.length)}`
      : `${NAMESPACE}${id}/${uri}`;
  }

  /** The reverse of `uri` and of `link`. */
  ownAddress(shown: string): OwnAddress | undefined {
    const instance = this.only ?? this.#links.get(shown);
    if (instance !== undefined) return { instance, uri: shown };
    const namespace = [NAMESPACE, APP_NAMESPACE].find((start) => shown.startsWith(start));
    const [, id, rest] = (namespace && /^([^/]+)\/(.+)$/s.exec(shown.slice(namespace.length))) || [];
    if (id === undefined || rest === undefined) return undefined;
    return { instance: unescape(id), uri: namespace === APP_NAMESPACE ? APP_SCHEME + rest : rest };
  }

  /** A block whose address this client can read. */
  block(instance: string, block: ContentBlock): ContentBlock {
    if (block.type === 'resource_link') return { ...block, uri: this.#link(instance, block.uri) };
    if (block.type !== 'resource') return block;
    return { ...block, resource: { ...block.resource, uri: this.#link(instance, block.resource.uri) } };
  }

  /** A `_meta` whose MCP App this client can read. */
  meta(instance: string, meta: JsonObject): JsonObject {
    const rename = (holder: JsonObject, keys: string[]): JsonObject => {
      const renamed = { ...holder };
      for (const key of keys) if (typeof holder[key] === 'string') renamed[key] = this.uri(instance, holder[key]);
      return renamed;
    };
    return { ...rename(meta, APP_KEYS), ...(isJsonObject(meta.ui) && { ui: rename(meta.ui, ['resourceUri']) }) };
  }

  #link(instance: string, uri: string): string {
    if (!WEB_ADDRESS.test(uri)) return this.uri(instance, uri);
    this.#links.delete(uri);
    this.#links.set(uri, instance);
    if (this.#links.size > MAX_LINKS) this.#links.delete(this.#links.keys().next().value ?? '');
    return uri;
  }
}
