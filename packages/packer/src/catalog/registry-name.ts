/** A server's name in an MCP Registry, such as `io.github.ann/maps`. */
export function isRegistryName(text: string): boolean {
  return /^[a-z][\w-]*(\.[\w-]+)+\/[\w.-]+$/i.test(text);
}
