import type { Agent, Approver, JsonObject, ToolResult, Tools, Turn, TurnResult } from '@plugyard/core';

/** What the agent does in one turn, in place of a model. */
export interface AgentScript {
  /** A tool to call, by its name within the plugin. */
  call?: string;
  input?: JsonObject;
  /** Markdown. By default the tool's text or error, or without a tool "You said: …". */
  reply?: string;
}

/** Plays a script through the host's real pipeline, with the caller and the approver that the turn came with. */
export class ScriptedAgent implements Agent {
  /** For the next turn only. */
  script: AgentScript | undefined;
  readonly heard: string[] = [];
  readonly results: ToolResult[] = [];
  readonly #tools: Tools;
  readonly #instance: string;
  #turns = 0;
  #approvals = 0;

  constructor(tools: Tools, instance: string) {
    this.#tools = tools;
    this.#instance = instance;
  }

  /** False while it only waits for the owner. */
  get isWorking(): boolean {
    return this.#turns > this.#approvals;
  }

  async runTurn(turn: Turn): Promise<TurnResult> {
    const { call, input = {}, reply } = this.script ?? {};
    this.script = undefined;
    this.heard.push(turn.text);
    if (call === undefined) return { text: reply ?? `You said: ${turn.text}`, assets: [] };
    this.#turns++;
    const result = await this.#call(`${this.#instance}__${call}`, input, turn);
    this.#turns--;
    this.results.push(result);
    if (!result.ok && turn.signal.aborted) return { text: '', assets: [], error: result.error };
    return {
      text: reply ?? (result.ok ? result.text : result.error.message),
      assets: (result.ok && result.assets) || [],
    };
  }

  async #call(name: string, input: JsonObject, { caller, signal, onEvent }: Turn): Promise<ToolResult> {
    if (!caller) return { ok: false, error: { code: 'NOT_ALLOWED', message: 'This chat has no access to tools.' } };
    const tool = (await this.#tools.list(caller).catch(() => [])).find((each) => each.name === name);
    if (tool) onEvent?.({ type: 'tool', tool });
    return this.#tools.call(name, input, {
      ...caller,
      signal,
      approver: caller.approver && this.#counted(caller.approver),
    });
  }

  #counted(approver: Approver): Approver {
    return {
      ask: (request, signal) => {
        this.#approvals++;
        return approver.ask(request, signal).finally(() => this.#approvals--);
      },
    };
  }
}
