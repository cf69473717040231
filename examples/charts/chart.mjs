import { encodePng } from './png.mjs';

const [WIDTH, HEIGHT] = [800, 400];
const AREA = { left: 110, right: WIDTH - 20, top: 20, bottom: HEIGHT - 20 };
const [PAPER, GRID, LABEL, INK] = [0, 1, 2, 3];
const PALETTES = { light: ['ffffff', 'e1e4e8', '57606a', '0969da'], dark: ['0d1117', '30363d', '9198a1', '58a6ff'] };

/** Five rows of three pixels. Each digit is one row, read as three bits. */
const GLYPHS = {
  0: '75557',
  1: '26227',
  2: '71747',
  3: '71717',
  4: '55711',
  5: '74717',
  6: '74757',
  7: '71111',
  8: '75757',
  9: '75717',
  '.': '00002',
  '-': '00700',
  '+': '02720',
  e: '25743',
};

/** Returns the PNG of `values`, which lie between `low` and `high`. */
export function drawChart({ values, low, high, kind, theme }) {
  const pixels = Buffer.alloc(WIDTH * HEIGHT, PAPER);
  // A bar's length means nothing unless it starts at zero, and a flat line needs a range to lie in.
  const ticks =
    kind === 'bar' || low === high ? roundTicks(Math.min(low, 0), Math.max(high, 0)) : roundTicks(low, high);
  const yOf = (value) => AREA.bottom - ((value - ticks[0]) / (ticks.at(-1) - ticks[0])) * (AREA.bottom - AREA.top);
  const slot = (AREA.right - AREA.left) / values.length;

  for (const tick of ticks) {
    fill(pixels, GRID, AREA.left, yOf(tick), AREA.right, yOf(tick));
    drawLabel(pixels, String(Number(tick.toPrecision(10))), AREA.left - 8, yOf(tick) - 5);
  }
  for (const [index, value] of values.entries()) {
    const x = AREA.left + slot * (index + 0.5);
    if (kind === 'bar') fill(pixels, INK, x - slot * 0.4, yOf(0), x + slot * 0.4, yOf(value));
    else drawLine(pixels, index === 0 ? x : x - slot, yOf(values[index - 1] ?? value), x, yOf(value));
  }
  return encodePng(pixels, WIDTH, PALETTES[theme] ?? PALETTES.light);
}

/** About five multiples of 1, 2 or 5 times a power of ten, that span the range. */
function roundTicks(low, high) {
  const rough = high / 5 - low / 5 || 0.2;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.max(Math.ceil(high / step) - first, 1) + 1 }, (_, index) => (first + index) * step);
}

function drawLine(pixels, fromX, fromY, toX, toY) {
  const steps = Math.ceil(toX - fromX) || 1;
  const pointAt = (step) => [fromX + ((toX - fromX) * step) / steps, fromY + ((toY - fromY) * step) / steps];
  for (let step = 0; step < steps; step++) {
    const [[x, y], [nextX, nextY]] = [pointAt(step), pointAt(step + 1)];
    fill(pixels, INK, x, Math.min(y, nextY) - 1, nextX + 1, Math.max(y, nextY) + 1);
  }
}

function drawLabel(pixels, text, right, top) {
  for (const [index, character] of [...text].entries()) {
    const left = right - (text.length - index) * 8;
    for (const [row, bits] of [...(GLYPHS[character] ?? '')].entries()) {
      for (let column = 0; column < 3; column++) {
        const [x, y] = [left + column * 2, top + row * 2];
        if (Number(bits) & (4 >> column)) fill(pixels, LABEL, x, y, x + 1, y + 1);
      }
    }
  }
}

function fill(pixels, colour, left, fromY, right, toY) {
  if (left < 0) return;
  for (let y = Math.round(Math.min(fromY, toY)); y <= Math.round(Math.max(fromY, toY)); y++) {
    pixels.fill(colour, y * WIDTH + Math.round(left), y * WIDTH + Math.round(right) + 1);
  }
}
