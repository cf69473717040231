// Converts TypeScript types of plain JSON data to JSON Schema, with the compiler's own type checker.
import { resolve } from 'node:path';
import { API, SymbolFlags, TypeFlags } from 'typescript/sync';

const PRIMITIVES = [
  [TypeFlags.String | TypeFlags.TemplateLiteral, { type: 'string' }],
  [TypeFlags.Number, { type: 'number' }],
  [TypeFlags.Boolean, { type: 'boolean' }],
  [TypeFlags.Null, { type: 'null' }],
  [TypeFlags.Unknown, {}],
];
/** Core's types for arbitrary JSON. They are recursive, and say nothing that a schema could check. */
const ANY_JSON = { Json: {}, JsonObject: { type: 'object' } };

/**
 * `members` has a schema for each member of the type that `file` exports as `typeName`, or none for a `void` one.
 * They refer to the schemas in `named`, which has one for each interface and type alias, as OpenAPI components.
 */
export function schemasOfMembers(file, typeName) {
  const api = new API();
  const { options } = api.parseConfigFile(resolve('tsconfig.json'));
  const program = api.createProgram([resolve(file)], options);
  const checker = program.getProject().checker;
  const named = {};
  const namesByType = new Map();

  function schemaOf(type) {
    const alias = type.getAliasSymbol();
    const isGeneric =
      type.getAliasTypeArguments().length > 0 || (type.isTypeReference() && type.getTarget().id !== type.id);
    const name = isGeneric ? undefined : (alias ?? (type.isClassOrInterface() ? type.getSymbol() : undefined))?.name;
    if (!name) return describe(type);
    if (name in ANY_JSON) return ANY_JSON[name];
    if (!namesByType.has(type.id)) {
      let unique = name;
      for (let count = 2; unique in named; count++) unique = name + count;
      namesByType.set(type.id, unique);
      named[unique] = {}; // Reserves the name while the members are described.
      named[unique] = describe(type);
    }
    return { $ref: `#/components/schemas/${namesByType.get(type.id)}` };
  }

  function describe(type) {
    const [, primitive] = PRIMITIVES.find(([flags]) => type.flags & flags) ?? [];
    if (primitive) return primitive;
    if (type.isLiteralType()) return { const: type.value };
    if (type.isUnionType()) return describeUnion(type.getTypes().filter(({ flags }) => !(flags & TypeFlags.Undefined)));
    if (checker.isArrayLikeType(type)) return { type: 'array', items: schemaOf(type.getNumberIndexType()) };
    if (!(type.flags & (TypeFlags.Object | TypeFlags.Intersection)) || type.getCallSignatures().length > 0)
      throw new Error(`${typeName} holds ${checker.typeToString(type)}, which is not JSON.`);
    const values = type.getStringIndexType();
    return values ? { type: 'object', additionalProperties: schemaOf(values) } : describeObject(type);
  }

  function describeUnion(types) {
    // An optional `Json` has lost its alias, and is known by this member.
    if (types.some((member) => member.getSymbol()?.name === 'ExactNumber')) return ANY_JSON.Json;
    const schemas = types.map(schemaOf);
    const literals = schemas.filter((schema) => 'const' in schema).map((schema) => schema.const);
    const isBoolean = literals.length === 2 && literals.every((value) => typeof value === 'boolean');
    const isText = literals.every((value) => typeof value === 'string');
    const anyOf = schemas.filter((schema) => !('const' in schema));
    if (literals.length > 0)
      anyOf.push(isBoolean ? { type: 'boolean' } : { type: isText ? 'string' : undefined, enum: literals });
    return anyOf.length === 1 ? anyOf[0] : { anyOf };
  }

  function describeObject(type) {
    const schema = { type: 'object', properties: {}, required: [] };
    for (const member of type.getProperties()) {
      const declared = checker.getNonMissingTypeOfSymbol(member);
      if (declared.flags & (TypeFlags.Undefined | TypeFlags.Never)) continue;
      const mayBeAbsent =
        member.flags & SymbolFlags.Optional || checker.isTypeAssignableTo(checker.getUndefinedType(), declared);
      const mayBeNull = checker.isTypeAssignableTo(checker.getNullType(), declared);
      const description = checker.getDocumentationCommentOfSymbol(member) || undefined;
      schema.properties[member.name] = {
        ...schemaOf(mayBeNull ? declared : declared.getNonNullableType()),
        description,
      };
      if (!mayBeAbsent) schema.required.push(member.name);
    }
    return schema;
  }

  try {
    const exported = checker.getMemberInModuleExports(checker.getSymbolOfSourceFile(resolve(file)), typeName);
    const members = {};
    for (const member of checker.getDeclaredTypeOfSymbol(exported).getProperties()) {
      const type = checker.getTypeOfSymbol(member);
      if (!(type.flags & TypeFlags.Void)) members[member.name] = schemaOf(type);
    }
    return { members, named };
  } finally {
    api.close();
  }
}
