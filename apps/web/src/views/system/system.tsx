import type { ReactNode } from 'react';
import { Tabs, View } from '../../ui/view.js';
import { BackupTab } from './backup.js';
import { ConfigTab } from './config.js';
import { HealthTab } from './health.js';
import { ProvidersTab } from './providers.js';
import { TokensTab } from './tokens.js';
import { WorkersTab } from './workers.js';

const TABS = [
  { path: undefined, label: 'Providers', Tab: ProvidersTab },
  { path: 'tokens', label: 'Tokens', Tab: TokensTab },
  { path: 'settings', label: 'Settings', Tab: ConfigTab },
  { path: 'workers', label: 'Workers', Tab: WorkersTab },
  { path: 'backup', label: 'Backup', Tab: BackupTab },
  { path: 'health', label: 'Health', Tab: HealthTab },
];

export function SystemView({ tab }: { tab: string | undefined }): ReactNode {
  const Tab = TABS.find(({ path }) => path === tab)?.Tab ?? ProvidersTab;
  return (
    <View title="System" lead="Global settings.">
      <Tabs
        label="System"
        tabs={Object.fromEntries(TABS.map(({ path, label }) => [path ? `/system/${path}` : '/system', label]))}
      />
      <Tab />
    </View>
  );
}
