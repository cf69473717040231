export function byId<Element extends HTMLElement = HTMLElement>(id: string): Element {
  return document.getElementById(id) as Element;
}

/** Strings among `children` become text nodes. The page never parses markup, and its CSP forbids it to. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

/** Without an argument, clears the last one. */
export function showProblem(problem: unknown = ''): void {
  byId('problem').textContent = problem instanceof Error ? problem.message : String(problem);
}

/** Clears a problem that came of being offline. */
export function clearOfflineProblem(): void {
  if (/offline/.test(byId('problem').textContent ?? '')) showProblem();
}
