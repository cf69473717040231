// The shapes of the formats that others publish. They hold only what the readers use, and allow any other member.
import { flag, list, map, number, object, text } from '../dist/schema-builders.js';

const about = {
  name: text,
  version: text,
  description: text,
  author: object({ name: text }),
  homepage: text,
  license: text,
};
const start = { command: text, args: list(text), env: map(text) };

const option = object(
  {
    type: { enum: ['string', 'number', 'boolean', 'directory', 'file'] },
    title: text,
    description: text,
    required: flag,
    default: { type: ['string', 'number', 'boolean', 'array'], items: text },
    sensitive: flag,
    multiple: flag,
    min: number,
    max: number,
  },
  'type',
);

export const mcpb = object(
  {
    ...about,
    display_name: text,
    server: object(
      { type: text, entry_point: text, mcp_config: object({ ...start, platform_overrides: map(object(start)) }) },
      'type',
    ),
    user_config: map(option),
    compatibility: object({ platforms: list(text) }),
  },
  'name',
  'server',
);

export const agentPlugin = object({ ...about, extensions: { type: 'object' } }, 'name');

export const agentPluginServer = object(
  { type: { enum: ['stdio', 'streamable-http', 'sse'] }, ...start, cwd: text, url: text, headers: map(text) },
  'type',
);

const input = { $ref: '#/definitions/input' };
const named = list({ allOf: [input, { type: 'object', properties: { name: text }, required: ['name'] }] });

export const registryServer = {
  ...object(
    {
      name: text,
      title: text,
      description: text,
      version: text,
      websiteUrl: text,
      packages: list(
        object(
          {
            registryType: text,
            identifier: { type: 'string', pattern: '^[^-\\s]', patternErrorMessage: "Give the package's name." },
            version: text,
            fileSha256: text,
            transport: object({ type: text }),
            runtimeArguments: list(input),
            packageArguments: list(input),
            environmentVariables: named,
          },
          'registryType',
          'identifier',
        ),
      ),
      remotes: list(object({ url: text, headers: named, variables: map(input) }, 'url')),
    },
    'name',
  ),
  definitions: {
    input: object({
      ...Object.fromEntries(
        ['name', 'type', 'value', 'valueHint', 'default', 'placeholder', 'description', 'format'].map((key) => [
          key,
          text,
        ]),
      ),
      choices: list(text),
      isRequired: flag,
      isSecret: flag,
      isRepeated: flag,
      variables: map(input),
    }),
  },
};
