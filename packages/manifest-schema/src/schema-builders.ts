// Shorthands for a JSON Schema that is written in code.
export const text = { type: 'string' };
export const flag = { type: 'boolean' };
export const number = { type: 'number' };
export const list = (items: object): object => ({ type: 'array', items });
export const map = (additionalProperties: object): object => ({ type: 'object', additionalProperties });
export const object = (properties: object, ...required: string[]): object => ({ type: 'object', properties, required });
