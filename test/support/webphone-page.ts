import type { Browser } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';

/** Webphone's page in a new browser profile, at a phone's size. `url` is its address, or the text of its QR code. */
export async function openWebphone(browser: Browser, url: string) {
  const page = await browser.newPage({ viewport: { width: 390, height: 780 } });
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.text().includes('Content Security Policy') && faults.push(message.text()));
  onTestFinished(() => expect(faults).toEqual([]));
  // A jail publishes its port a moment after the plugin listens.
  await expect.poll(async () => (await fetch(url)).ok).toBe(true);
  await page.goto(url);

  const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
  const presence = (text: string) => page.locator('#presence', { hasText: text }).waitFor();
  return {
    page,
    /** A button, by its label: Call, Answer, Mute, Hang up, Voice note. */
    press,
    /** Waits for the line under the agent's name: online, offline, typing. */
    presence,
    async enterCode(code: string) {
      await page.getByLabel('Pairing code').fill(code);
      await press('Link');
    },
    async send(text: string, ...paths: string[]) {
      await page.locator('#picker').setInputFiles(paths);
      await page.getByRole('textbox', { name: 'Message' }).fill(text);
      await press('Send');
    },
    /** Waits for a message of the agent's that contains `text`, and gives its bubble. */
    async reply(text: string) {
      const bubble = page.locator('.message.agent', { hasText: text }).last();
      await bubble.waitFor();
      return bubble;
    },
    /** Waits for the call screen to show Incoming call, Listening, Working, Speaking or Muted. */
    callState: (state: string) => page.locator('#call-state', { hasText: state }).waitFor(),
    /** Records until there is something to send. */
    async sendVoiceNote() {
      await press('Voice note');
      await page.locator('#record[aria-pressed=true]').waitFor();
      await page.waitForTimeout(1000);
      await press('Voice note');
    },
  };
}
