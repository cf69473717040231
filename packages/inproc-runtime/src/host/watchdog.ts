const TICK_MS = 1000;
/** How long a plugin may stay silent after a timeout, a cancel or a stop. */
const PROBE_TIMEOUT_TICKS = 3;
/** How long it may block its event loop outside a call. */
const IDLE_TIMEOUT_TICKS = 10;

export interface WatchdogOptions {
  ping(): void;
  /** A call may compute for as long as its own timeout allows. */
  isServingCall(): boolean;
  onStuck(silentSeconds: number): void;
}

/** Detects a blocked event loop. It counts ticks and not time, so that a suspended machine raises no false alarm. */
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

  onPong(): void {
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
    const maxTicks = isProbed ? PROBE_TIMEOUT_TICKS : IDLE_TIMEOUT_TICKS;
    this.#silentTicks = !isProbed && this.#options.isServingCall() ? 0 : this.#silentTicks + 1;
    if (this.#silentTicks > maxTicks) this.#options.onStuck((maxTicks * TICK_MS) / 1000);
  }
}
