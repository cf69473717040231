import type { OfferedPrompt, OfferedResource, OfferedTemplate } from '@plugyard/core';
import { Library } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction, useOperation } from '../../api/queries.js';
import type { PluginInfo } from '../../api/types.js';
import { TextField } from '../../ui/controls.js';
import { Dialog, DialogButton, textOf } from '../../ui/dialog.js';
import { Empty, Loaded } from '../../ui/feedback.js';
import { NoMatch, Pager, SearchBox, useListState } from '../../ui/lists.js';
import { Row, Section, Value } from '../../ui/view.js';
import { Block, Contents, ReadButton } from '../tools/blocks.js';

/** What an MCP server offers besides its tools. */
export function ContentTab({ id }: PluginInfo): ReactNode {
  const list = useListState();
  const { text = '', offset, limit } = list.paging;
  return (
    <Loaded query={useOperation('content.list', { as: { role: 'owner', instances: [id] } })}>
      {([content]) => {
        const { instructions, prompts = [], templates = [], resources = [] } = content ?? {};
        const all = [...prompts, ...templates, ...resources];
        const found = all.filter((one) => Object.values(one).join(' ').toLowerCase().includes(text.toLowerCase()));
        return (
          <>
            {instructions && (
              <Section title="Instructions" help="What it tells a model about itself.">
                <Value value={instructions} />
              </Section>
            )}
            {all.length > limit && (
              <div className="toolbar">
                <SearchBox label="Search prompts and resources" list={list} />
              </div>
            )}
            {found.length === 0 && (all.length > 0 ? <NoMatch /> : <NoContent />)}
            <ul className="list" aria-label="Prompts and resources">
              {found.slice(offset, offset + limit).map((one, index) => (
                <Entry key={`${index} ${one.name}`} id={id} entry={one} />
              ))}
            </ul>
            <Pager list={list} more={found.length > offset + limit} />
          </>
        );
      }}
    </Loaded>
  );
}

function NoContent(): ReactNode {
  return (
    <Empty icon={Library} title="No prompts or resources">
      It listed none when it last started.
    </Empty>
  );
}

function Entry({ id, entry }: { id: string; entry: OfferedPrompt | OfferedTemplate | OfferedResource }): ReactNode {
  const name = entry.title ?? entry.name;
  const address = 'uri' in entry ? entry.uri : 'uriTemplate' in entry ? entry.uriTemplate : undefined;
  const dialog = (onClose: () => void): ReactNode =>
    'uriTemplate' in entry ? (
      <TemplateDialog {...entry} id={id} onClose={onClose} />
    ) : (
      <PromptDialog {...entry} id={id} onClose={onClose} />
    );
  return (
    <Row
      title={<strong>{name}</strong>}
      beside={<code className="help">{address ?? 'prompt'}</code>}
      detail={entry.description && <span className="clamp">{entry.description}</span>}
    >
      {'uri' in entry ? (
        <ReadButton id={id} uri={entry.uri} name={name} />
      ) : (
        <DialogButton aria-label={`Fill in ${name}`} dialog={dialog}>
          Fill in
        </DialogButton>
      )}
    </Row>
  );
}

interface Opened {
  id: string;
  onClose: () => void;
}

function PromptDialog({ id, name, title, arguments: args = [], onClose }: Opened & OfferedPrompt): ReactNode {
  const get = useAction('content.getPrompt', { showsError: true });
  function submit(form: FormData): void {
    const given = args.map((arg) => [arg.name, textOf(form, arg.name)] as const).filter(([, text]) => text);
    get.mutate({ id, name, arguments: Object.fromEntries(given) });
  }
  return (
    <Dialog title={title ?? name} isWide onClose={onClose} onSubmit={submit} verb="Show it" action={get}>
      {args.map((arg) => (
        <TextField
          key={arg.name}
          label={arg.title ?? arg.name}
          name={arg.name}
          required={arg.required}
          help={arg.description}
        />
      ))}
      {get.data?.messages.map(({ role, content }, index) => (
        <Section key={index} title={role === 'user' ? 'User' : 'Assistant'}>
          <Block id={id} block={content} />
        </Section>
      ))}
    </Dialog>
  );
}

function TemplateDialog({ id, name, title, uriTemplate, onClose }: Opened & OfferedTemplate): ReactNode {
  const read = useAction('content.readResource', { showsError: true });
  return (
    <Dialog
      title={title ?? name}
      isWide
      onClose={onClose}
      onSubmit={(form) => read.mutate({ id, uri: textOf(form, 'uri').trim() })}
      verb="Show it"
      action={read}
    >
      <TextField label="Address" name="uri" required defaultValue={uriTemplate} help="Replace each part in braces." />
      {read.data?.contents.map((contents, index) => (
        <Contents key={index} {...contents} />
      ))}
    </Dialog>
  );
}
