import { Compass } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, Route, Switch } from 'wouter';
import { token } from './api/request.js';
import { Layout } from './shell/layout.js';
import { SignedOut } from './shell/signed-out.js';
import { useStore } from './store.js';
import { Empty } from './ui/feedback.js';
import { View } from './ui/view.js';
import { AddView } from './views/add/add.js';
import { ImportView } from './views/add/import.js';
import { AssetsView } from './views/assets/assets.js';
import { CallsView } from './views/calls/calls.js';
import { ClientsView } from './views/clients.js';
import { InstalledView } from './views/installed.js';
import { MarketView } from './views/market.js';
import { PluginView } from './views/plugin/plugin.js';
import { SourcesView } from './views/sources.js';
import { SystemView } from './views/system/system.js';
import { ToolView } from './views/tools/tool.js';
import { ToolsView } from './views/tools/tools.js';
import { RunView } from './views/workflows/run.js';
import { RunsView } from './views/workflows/runs.js';

export function App(): ReactNode {
  if (!useStore(token)) return <SignedOut />;
  return (
    <Layout>
      <Switch>
        <Route path="/" component={InstalledView} />
        <Route path="/plugins/:id/:tab?">{({ id, tab }) => <PluginView key={id} id={id} tab={tab} />}</Route>
        <Route path="/add" component={AddView} />
        <Route path="/add/import" component={ImportView} />
        <Route path="/clients" component={ClientsView} />
        <Route path="/market" component={MarketView} />
        <Route path="/market/sources" component={SourcesView} />
        <Route path="/tools" component={ToolsView} />
        <Route path="/tools/:name">{({ name }) => <ToolView key={name} name={name} />}</Route>
        <Route path="/calls" component={CallsView} />
        <Route path="/assets" component={AssetsView} />
        <Route path="/workflows" component={RunsView} />
        <Route path="/workflows/:id">{({ id }) => <RunView key={id} id={id} />}</Route>
        <Route path="/system/:tab?">{({ tab }) => <SystemView tab={tab} />}</Route>
        <Route>
          <View title="Not found">
            <Empty icon={Compass} title="There is nothing at this address">
              <Link href="/">Go to your plugins</Link>
            </Empty>
          </View>
        </Route>
      </Switch>
    </Layout>
  );
}
