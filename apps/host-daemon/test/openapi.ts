import { Ajv2020 } from 'ajv/dist/2020.js';

/** Reads a daemon's OpenAPI document. Its objects are closed, so that an undocumented member is an error. */
export async function readOpenApi({ url, token }: { url: string; token: string }) {
  const response = await fetch(`${url}/api/openapi.json`, { headers: { authorization: `Bearer ${token}` } });
  const document = JSON.parse(await response.text(), (_, value) =>
    value?.type === 'object' && value.properties ? { ...value, additionalProperties: false } : value,
  );
  const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(document, 'api');
  return {
    schemaNames: Object.keys(document.components.schemas),
    compile: (name: string) => ajv.getSchema(`api#/components/schemas/${name}`),
    errorsOf: (name: string, value: unknown) =>
      ajv.validate(`api#/components/schemas/${name}`, value) ? [] : ajv.errors,
  };
}
