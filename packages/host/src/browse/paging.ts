export const DEFAULT_PAGE_SIZE = 20;

export interface PageQuery {
  /** Words that must all occur, in any letter case. */
  text?: string;
  offset?: number;
  limit?: number;
  /** A language tag, such as `zh-CN`. */
  locale?: string;
}

export interface Page<Item> {
  items: Item[];
  /** Whether another page follows. */
  more: boolean;
}

export function pageOf<Item>(all: Item[], { offset = 0, limit = DEFAULT_PAGE_SIZE }: PageQuery): Page<Item> {
  return { items: all.slice(offset, offset + limit), more: all.length > offset + limit };
}
