import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { DaemonOptions } from '@plugyard/host-daemon';
import { expect, onTestFinished } from 'vitest';
import { launchChromium } from '../../../test/support/chromium.ts';
import { openDaemon } from '../../../test/support/daemon.ts';
import { type Files, tempDir } from '../../../test/support/files.ts';

const pageDir = fileURLToPath(new URL('../dist', import.meta.url));
const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/**
 * A daemon, and its page signed in. The test fails if the page logs an error, which a breach of its content security
 * policy does too, or sends a request to any other origin.
 */
export async function openPage({ locale = 'en-GB', ...options }: Partial<DaemonOptions> = {}) {
  const opened = await openDaemon({ pageDir, ...options });
  const context = await (await launchChromium()).newContext({ locale, reducedMotion: 'reduce' });
  const page = await context.newPage();
  const errors: string[] = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('request', (request) => request.url().startsWith(opened.url) || errors.push(`Asked for ${request.url()}`));
  onTestFinished(() => expect(errors).toEqual([]));
  const link = opened.daemon.signInLink();
  await page.goto(link);
  await page.getByRole('heading', { name: 'Installed' }).waitFor();
  const dialog = page.getByRole('dialog');
  return {
    ...opened,
    page,
    dialog,
    link,
    errors,
    visit: (path: string) => page.goto(opened.url + path),
    see: (text: string | RegExp) => page.getByText(text).filter({ visible: true }).first().waitFor(),
    press: (name: string) => page.getByRole('button', { name, exact: true }).click(),
    /** Presses a button of the open dialog. */
    choose: (name: string) => dialog.getByRole('button', { name, exact: true }).click(),
    follow: (name: string) => page.getByRole('main').getByRole('link', { name, exact: true }).click(),
    /** What axe finds to be serious or critical in what the page shows now. */
    faults: async () => {
      await page.evaluate(`void (window.axe || (() => { ${AXE} })())`);
      const { violations } = await page.evaluate<any>('axe.run({ resultTypes: ["violations"], preload: false })');
      return violations
        .filter(({ impact }: any) => impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }: any) =>
          nodes.map(({ html, failureSummary }: any) => `${id}: ${html} ${failureSummary}`),
        );
    },
  };
}

export function archiveOf(files: Files) {
  const path = join(tempDir(), 'plugin.tgz');
  execFileSync('tar', ['-czf', path, '-C', tempDir(files), '.']);
  return readFileSync(path);
}
