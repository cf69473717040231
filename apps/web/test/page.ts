import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { lazy, Scope } from '@plugyard/core';
import type { DaemonOptions } from '@plugyard/host-daemon';
import { afterAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../../../test/support/chromium.ts';
import { openDaemon } from '../../../test/support/daemon.ts';
import { type Files, tempDir } from '../../../test/support/files.ts';
import { unreachable } from './keyboard.ts';

const pageDir = fileURLToPath(new URL('../dist', import.meta.url));
const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

// One browser serves all the tests of a file.
const file = new Scope();
const browser = lazy(() => launchChromium({ onEnd: (close) => file.defer(close) }));
afterAll(() => file.close());

/** A daemon in a new home, and its page signed in. */
export async function openPage({ locale, ...options }: Partial<DaemonOptions> = {}) {
  const opened = await openDaemon({ pageDir, ...options });
  const link = opened.daemon.signInLink();
  return { ...opened, link, ...(await signIn(link, { locale })) };
}

/**
 * Opens a sign-in link, as a browser that has never been there. The test fails if the page logs an error, which a
 * breach of its content security policy does too, or sends a request to any other origin.
 */
export async function signIn(
  link: string,
  { locale = 'en-GB', userAgent }: { locale?: string; userAgent?: string } = {},
) {
  const { origin } = new URL(link);
  const context = await (await browser()).newContext({ locale, userAgent, reducedMotion: 'reduce' });
  const page = await context.newPage();
  const errors: string[] = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('request', (request) => request.url().startsWith(origin) || errors.push(`Asked for ${request.url()}`));
  let expected: RegExp | undefined;
  onTestFinished(async () => {
    await context.close();
    expect(errors.filter((error) => !expected?.test(error))).toEqual([]);
  });
  await page.goto(link);
  await page.getByRole('heading', { name: 'Installed' }).waitFor();
  const dialog = page.getByRole('dialog');
  /** What axe finds to be serious or critical in what the page shows now. */
  const faults = async () => {
    if (await page.evaluate('!window.axe')) await page.evaluate(`void (() => { ${AXE} })()`);
    const { violations } = await page.evaluate<any>('axe.run({ resultTypes: ["violations"], preload: false })');
    return violations
      .filter(({ impact }: any) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }: any) =>
        nodes.map(({ html, failureSummary }: any) => `${id}: ${html} ${failureSummary}`),
      );
  };
  return {
    page,
    dialog,
    errors,
    context,
    visit: (path: string) => page.goto(origin + path),
    see: (text: string | RegExp) => page.getByText(text).filter({ visible: true }).first().waitFor(),
    press: (name: string) => page.getByRole('button', { name, exact: true }).click(),
    /** Presses a button of the open dialog. */
    choose: (name: string) => dialog.getByRole('button', { name, exact: true }).click(),
    follow: (name: string) => page.getByRole('main').getByRole('link', { name, exact: true }).click(),
    /** For a test that ends the daemon or a token, or that cuts a request short. */
    allowFailedRequests: () => void (expected = /^Failed to load resource/),
    /** Drops files, by name, on the element that `selector` finds. */
    drop: async (selector: string, files: Record<string, Buffer>) => {
      const added = Object.entries(files).map(
        ([name, bytes]) => `transfer.items.add(new File([new Uint8Array([${bytes.join()}])], '${name}'));`,
      );
      const dataTransfer = await page.evaluateHandle(`(() => {
        const transfer = new DataTransfer();
        ${added.join('')}
        return transfer;
      })()`);
      await page.dispatchEvent(selector, 'drop', { dataTransfer });
    },
    faults,
    /** Fails the test unless what is on show passes axe, and Tab reaches all of it. */
    check: async (screen: string) => {
      if (process.env.SHOTS) await page.screenshot({ path: `${process.env.SHOTS}/${screen}.png`, fullPage: true });
      expect.soft([...(await faults()), ...(await unreachable(page))], screen).toEqual([]);
    },
  };
}

export function archiveOf(files: Files) {
  const path = join(tempDir(), 'plugin.tgz');
  execFileSync('tar', ['-czf', path, '-C', tempDir(files), '.']);
  return readFileSync(path);
}
