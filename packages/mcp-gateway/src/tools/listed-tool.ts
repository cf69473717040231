import { escapeNumbers, type Json, type JsonObject, parseJson, stringifyJson } from '@plugyard/core';

/** An entry of `tools/list`, as the bytes that are sent. */
export class ListedTool {
  readonly json: Buffer;

  /** `definition` has all members but the input schema. */
  constructor(definition: JsonObject, inputSchemaJson: string) {
    this.json = Buffer.from(`${stringifyJson(definition).slice(0, -1)},"inputSchema":${inputSchemaJson}}`);
  }

  /** For a response that the SDK writes. Long numbers are escaped, so pass that to `restoreNumbersInText`. */
  toJSON(): Json {
    return escapeNumbers(parseJson(this.json.toString()));
  }
}
