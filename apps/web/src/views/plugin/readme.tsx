import type { ResultOf } from '@plugyard/host-daemon/client';
import { toString as textOf } from 'mdast-util-to-string';
import { memo, type ReactNode } from 'react';
import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { useOperation } from '../../api/queries.js';
import { Note } from '../../ui/feedback.js';
import { safeAddress } from '../../ui/format.js';
import { OutsideLink } from '../../ui/view.js';

/** Keeps an author's ids apart from the page's own. Footnotes have it already. */
const ID_PREFIX = 'user-content-';

type Props = NonNullable<ResultOf<'browse.readme'>> & { id: string };

/** Markdown becomes elements, and any HTML in it becomes text. */
export const Readme = memo(function Readme({ id, text, isCut, repository }: Props): ReactNode {
  const components: Components = {
    a: ({ href = '', children }) =>
      href.startsWith('#') ? (
        <a href={`#${ID_PREFIX}${href.slice(1).replace(ID_PREFIX, '').toLowerCase()}`}>{children}</a>
      ) : (
        <OutsideLink href={safeAddress(href, repository)}>{children}</OutsideLink>
      ),
    img: ({ src = '', alt = '' }) => <Picture id={id} src={src} alt={alt} />,
    input: ({ checked }) => (checked ? '☑' : '☐'),
    pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
    table: ({ children }) => <table tabIndex={0}>{children}</table>,
  };
  return (
    <article className="readme">
      <Markdown remarkPlugins={[remarkGfm, () => fitHeadings]} components={components}>
        {text}
      </Markdown>
      {isCut && <Note tone="plain">The README is too long to show whole.</Note>}
    </article>
  );
});

/** Only the package's own pictures load. One from elsewhere would tell its server who is reading. */
function Picture({ id, src, alt }: { id: string; src: string; alt: string }): ReactNode {
  const url = URL.parse(src, 'package:/');
  const isOwn = url?.protocol === 'package:' && url.host === '';
  const path = isOwn ? decodePath(url.pathname) : '';
  const { data } = useOperation('browse.picture', { id, path }, { enabled: isOwn, staleTime: 'static' });
  if (data) return <img src={`data:${data.mimeType};base64,${data.data}`} alt={alt} />;
  return (
    <span className="badge" title={src}>
      {alt || 'Picture'}
    </span>
  );
}

function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** The page has the title already. The other headings get the ids that links to them expect. */
function fitHeadings(tree: { children: { type: string; depth?: number }[] }): void {
  const [first] = tree.children;
  if (first?.type === 'heading' && first.depth === 1) tree.children.shift();
  for (const node of tree.children) {
    if (node.type !== 'heading') continue;
    if (node.depth === 1) node.depth = 2;
    const slug = textOf(node)
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-');
    Object.assign(node, { data: { hProperties: { id: ID_PREFIX + slug } } });
  }
}
