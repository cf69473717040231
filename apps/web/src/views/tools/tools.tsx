import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useAction } from '../../api/queries.js';
import type { Tool } from '../../api/types.js';
import { Toggle } from '../../ui/controls.js';
import { Badge, Empty, Loaded } from '../../ui/feedback.js';
import { NoMatch, Pager, SearchBox, useListState } from '../../ui/lists.js';
import { ToolMode } from '../../ui/plugin-parts.js';
import { Row, View } from '../../ui/view.js';
import { useToolPage } from './search.js';

export function ToolsView(): ReactNode {
  const list = useListState();
  return (
    <View title="Tools" lead="Agents see the tools that are switched on. Open one to try it yourself.">
      <div className="toolbar">
        <SearchBox label="Search tools" list={list} />
      </div>
      <Loaded query={useToolPage(list.paging)}>
        {({ items, more }) => {
          if (items.length === 0) return list.paging.text || list.paging.offset ? <NoMatch /> : <NoTools />;
          return (
            <>
              <ToolList tools={items} />
              <Pager list={list} more={more} />
            </>
          );
        }}
      </Loaded>
    </View>
  );
}

export function ToolList({ tools }: { tools: Tool[] }): ReactNode {
  return (
    <ul className="list" aria-label="Tools">
      {tools.map((tool) => (
        <Row
          key={tool.name}
          title={tool.label ?? tool.localName}
          href={`/tools/${tool.name}`}
          beside={<code className="help">{tool.name}</code>}
          detail={<span className="clamp">{tool.description}</span>}
        >
          {tool.isChanged && <Badge tone="warn">Changed</Badge>}
          <ToolMode {...tool} />
          <ToolToggle {...tool} />
        </Row>
      ))}
    </ul>
  );
}

export function ToolToggle({ name, switchedOn }: Tool): ReactNode {
  const set = useAction('tools.set');
  return (
    <Toggle
      label={`Offer ${name} to agents`}
      isOn={switchedOn}
      busy={set.isPending}
      onChange={(isOn) => set.mutate({ name, position: isOn ? 'on' : 'off' })}
    />
  );
}

function NoTools(): ReactNode {
  return (
    <Empty icon={Wrench} title="No tools yet">
      Tools come from plugins that are set up and turned on. <Link href="/market">Find one in the market.</Link>
    </Empty>
  );
}
