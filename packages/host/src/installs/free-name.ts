/** `wanted`, or the first of `wanted-2`, `wanted-3` and so on that is free. `taken` is in lower case. */
export function freeName(wanted: string, taken: ReadonlySet<string>): string {
  let name = wanted;
  for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${wanted}-${number}`;
  return name;
}
