import { escapeNumbers, type Json, type JsonObject, parseJson, stringifyJson } from '@plugyard/core';

/** An entry of `tools/list`, as the text that is sent. */
export class ListedTool {
  /** They are never joined, so the schema's text stays shared with the host. */
  readonly pieces: [start: string, inputSchema: string, end: string];

  /** `definition` has all members but the input schema. */
  constructor(definition: JsonObject, inputSchemaJson: string) {
    const members = stringifyJson(Object.assign({}, definition, { inputSchema: 0 }));
    this.pieces = [members.slice(0, -'0}'.length), inputSchemaJson, '}'];
  }

  /** For a response that the SDK writes. Long numbers are escaped, so pass that to `restoreNumbersInText`. */
  toJSON(): Json {
    return escapeNumbers(parseJson(this.pieces.join('')));
  }
}
