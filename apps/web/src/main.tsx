import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { queryClient } from './api/queries.js';
import { signInFromAddress } from './api/sign-in.js';
import { App } from './app.js';
import './styles/index.css';

await signInFromAddress();
// A link that is pasted into a tab that shows the page already does not load it again.
addEventListener('hashchange', () => void signInFromAddress());

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
);
