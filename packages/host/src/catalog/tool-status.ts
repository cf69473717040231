import { parseTool, type Tool } from '@plugyard/core';
import type { Instance } from '../instances/instance.js';
import { isSwitchedOn, needsApproval } from '../instances/tool-choices.js';
import { underPins } from './pins.js';
import type { ServedTool } from './tool-table.js';

/** A tool with the owner's choices about it. */
export interface ToolStatus extends Tool {
  /** Whether agents see it. */
  switchedOn: boolean;
  /** Whether an agent's call waits for the owner. */
  asksFirst: boolean;
  /** Its definition differs from the one that the owner accepted, so it asks first until the next review. */
  isChanged?: true;
  /** Present if the owner has given this tool a time limit of its own. */
  timeoutSeconds?: number;
}

export function toolStatusOf(listed: ServedTool, instance: Instance): ToolStatus {
  const served = underPins(listed, instance);
  const { tool, isChanged } = served;
  const timeoutSeconds = instance.toolChoices.get(tool.localName)?.timeoutSeconds;
  return {
    ...parseTool(tool),
    ...(timeoutSeconds && { timeoutSeconds }),
    switchedOn: isSwitchedOn(instance, tool.localName),
    asksFirst: needsApproval(instance, served),
    ...(isChanged && { isChanged }),
  };
}
