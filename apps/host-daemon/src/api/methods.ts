import type { Api } from './api.js';

/** The methods of `Api` by operation name: `GROUP.NAME` is `api.GROUP.NAME`, and `host.NAME` is `api.NAME`. */
export type Methods = {
  [Method in ListMethods<Api & { host: Omit<Api, 'close'> }> as Method['name']]: Method['type'];
};

type ListMethods<Groups> = {
  [Group in keyof Groups & string]: {
    [Name in keyof Groups[Group] & string]: Groups[Group][Name] extends (...args: never) => unknown
      ? { name: `${Group}.${Name}`; type: Groups[Group][Name] }
      : never;
  }[keyof Groups[Group] & string];
}[keyof Groups & string];

type KeysOf<Options> = Options extends object ? keyof Options : never;

type NamesIn<Arg> = Arg extends readonly (infer Name)[] ? Name & string : Arg & string;

/** Resolves to `unknown` if the mapping fits the method's parameters, and otherwise to a type that names the fault. */
export type Verify<
  Expected extends unknown[],
  Params,
  Args extends readonly unknown[],
  Events,
  Cancellable,
  // The rest are intermediate values, and are never passed.
  Leading extends readonly unknown[] = {
    [At in keyof Args]: Args[At] extends keyof Params
      ? Params[Args[At]]
      : Pick<Params, NamesIn<Args[At]> & keyof Params>;
  },
  Options = Omit<Params, NamesIn<Args[number]>>,
  Declared = keyof Options | Events | ([Events | Cancellable] extends [never] ? never : 'signal'),
  Accepted = KeysOf<Extract<Expected[Args['length']], object>>,
  Mismatch = Exclude<Accepted, Declared> | Exclude<Declared, Accepted>,
> = [Mismatch] extends [never]
  ? [...Leading, ...([Accepted] extends [never] ? [] : [Options])] extends Expected
    ? unknown
    : { argumentsMustFit: Expected }
  : { optionsMustMatch: Mismatch };
