import type { Page } from 'playwright-core';

const CONTROLS = `[...(document.querySelector('dialog') ?? document).querySelectorAll('a[href], button, input, select, textarea')]
  .filter((control) => control.checkVisibility() && !control.matches(':disabled, [type=radio]:not(:checked)'))`;

/** The controls on show that Tab does not reach, or that then do not show that they have the focus. */
export async function unreachable(page: Page): Promise<string[]> {
  const stops = await page.evaluate<number>(`(() => {
    window.reached = new Set();
    window.walked = new Set(${CONTROLS});
    if (!window.isWatched) addEventListener('focusin', () => {
      const focused = document.activeElement;
      const isMarked = (pseudo) => getComputedStyle(focused, pseudo).outlineStyle !== 'none';
      if (isMarked() || isMarked('::after') || focused.type === 'datetime-local') reached.add(focused);
    });
    window.isWatched = true;
    // A date and a player have a stop for each of their parts.
    return ${CONTROLS}.length + document.querySelectorAll('[tabindex]').length + 7 * document.querySelectorAll('[type=datetime-local], audio').length;
  })()`);
  // As a key that is held: the browser takes the repeats in order, and need not draw each one.
  await Promise.all(Array.from({ length: stops + 2 }, () => page.keyboard.down('Tab')));
  await page.keyboard.up('Tab');
  const missed = await page.evaluate<string[] | null>(`(() => {
    const controls = ${CONTROLS};
    if (controls.some((control) => !walked.has(control))) return null;
    return controls.filter((control) => !reached.has(control)).map((control) => control.outerHTML);
  })()`);
  // A control that appeared or was enabled during the walk, as an approval's buttons are, needs another walk.
  return missed ?? unreachable(page);
}
