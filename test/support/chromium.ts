import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { BROWSER } from './programs.ts';

/** Without these, Chromium calls its makers at every start. */
const OFFLINE = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

interface Options {
  microphone?: string;
  onEnd?: (close: () => Promise<void>) => void;
}

/**
 * A headless Chromium, closed when the test ends, or by whoever takes `onEnd`. Gate on `lacks(BROWSER)`.
 * `microphone` is a WAV file, which plays in a loop for as long as a page listens.
 */
export async function launchChromium({ microphone, onEnd = onTestFinished }: Options = {}) {
  const fakeMicrophone = [
    '--use-fake-ui-for-media-stream',
    '--use-fake-device-for-media-stream',
    `--use-file-for-fake-audio-capture=${microphone}`,
  ];
  const browser = await chromium.launch({
    executablePath: execFileSync('which', [BROWSER], { encoding: 'utf8' }).trim(),
    args: [...OFFLINE, ...(microphone ? fakeMicrophone : [])],
  });
  onEnd(() => browser.close());
  return browser;
}
