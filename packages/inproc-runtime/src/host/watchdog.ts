const TICK_MS = 1000;
/** How long a plugin may stay silent after a timeout, a cancel or a stop. */
const PROBE_PATIENCE_TICKS = 3;
/** How long it may compute without a break while nobody is calling it. */
const IDLE_PATIENCE_TICKS = 10;

export interface WatchdogOptions {
  ping(): void;
  /** A call may compute for as long as its own timeout allows. */
  isExcused(): boolean;
  onStuck(silentSeconds: number): void;
}

/** Notices an event loop that no longer turns. It counts ticks, not time, so a host that slept blames nobody. */
export class Watchdog {
  readonly #options: WatchdogOptions;
  readonly #timer = setInterval(() => this.#tick(), TICK_MS).unref();
  #state: 'answered' | 'pinged' | 'probed' = 'answered';
  #silentTicks = 0;

  constructor(options: WatchdogOptions) {
    this.#options = options;
  }

  /** Demands an answer soon, whatever else the plugin is doing. */
  probe(): void {
    if (this.#state !== 'probed') this.#ask('probed');
  }

  heard(): void {
    this.#state = 'answered';
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #ask(state: 'pinged' | 'probed'): void {
    this.#state = state;
    this.#silentTicks = 0;
    this.#options.ping();
  }

  #tick(): void {
    if (this.#state === 'answered') return this.#ask('pinged');
    const isProbed = this.#state === 'probed';
    const patience = isProbed ? PROBE_PATIENCE_TICKS : IDLE_PATIENCE_TICKS;
    this.#silentTicks = !isProbed && this.#options.isExcused() ? 0 : this.#silentTicks + 1;
    if (this.#silentTicks > patience) this.#options.onStuck((patience * TICK_MS) / 1000);
  }
}
