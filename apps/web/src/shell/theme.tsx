import { Monitor, Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { createSavedStore, useStore } from '../store.js';

const THEMES = [
  { value: null, label: "Follow the system's theme", icon: Monitor },
  { value: 'light', label: 'Light theme', icon: Sun },
  { value: 'dark', label: 'Dark theme', icon: Moon },
];

const theme = createSavedStore('plugyard:theme');
const apply = (): void => void (document.documentElement.style.colorScheme = theme.get() ?? '');
theme.subscribe(apply);
apply();

export function ThemeChoice(): ReactNode {
  const chosen = useStore(theme);
  return (
    <div className="segments themes" role="group" aria-label="Theme">
      {THEMES.map(({ value, label, icon: Icon }) => (
        <button
          key={label}
          type="button"
          aria-label={label}
          title={label}
          aria-pressed={value === chosen}
          onClick={() => theme.set(value)}
        >
          <Icon />
        </button>
      ))}
    </div>
  );
}
