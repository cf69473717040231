import { copyJson, type Tool } from '@plugyard/core';
import type { Instance } from '../instances/instance.js';
import { isSwitchedOn, needsApproval } from '../instances/tool-choices.js';
import type { ServedTool } from './tool-table.js';

/** A tool with the owner's choices about it. */
export interface ToolStatus extends Tool {
  /** Whether agents see it. */
  switchedOn: boolean;
  /** Whether an agent's call waits for the owner. */
  asksFirst: boolean;
  /** Present if the owner has given this tool a time limit of its own. */
  timeoutSeconds?: number;
}

export function toolStatusOf({ tool }: ServedTool, instance: Instance): ToolStatus {
  const timeoutSeconds = instance.toolChoices.get(tool.localName)?.timeoutSeconds;
  return {
    ...copyJson(tool),
    ...(timeoutSeconds && { timeoutSeconds }),
    switchedOn: isSwitchedOn(instance, tool.localName),
    asksFirst: needsApproval(instance, tool),
  };
}
