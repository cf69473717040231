export type {
  ApprovalAnswer,
  ApprovalDecision,
  ApprovalRequest,
  Approver,
  Asset,
  Caller,
  ErrorCode,
  ErrorInfo,
  Masking,
  Progress,
  Remedy,
  Tool,
  ToolResult,
} from '@plugyard/core';
export { PlugyardError, toAiSdkTools, toAnthropicTools, toOpenAiTools } from '@plugyard/core';
export type { KeyStatus } from '@plugyard/secrets-store';
export type {
  DoneView,
  FieldView,
  FlowAnswer,
  FlowKind,
  FlowState,
  MenuView,
  MissingRequirement,
  QuestionAction,
  QuestionView,
} from '@plugyard/settings-migrate';
export type { NodeState, Run as WorkflowRun, RunEvent, Workflow } from '@plugyard/workflow';
export type { ToolSwitch } from './approvals/approvals.js';
export type { Activity } from './browse/activity.js';
export type { InstalledPage } from './browse/installed.js';
export type { MarketPage, Update } from './browse/market.js';
export type { Page } from './browse/paging.js';
export type { Picture, Readme } from './browse/readme.js';
export type { CallQuery, CallRecord } from './calls/call-log.js';
export type { Command, CommandResult } from './calls/commands-api.js';
export type { ToolStatus } from './calls/tools-api.js';
export type { Checkup } from './doctor.js';
export type { HostEvent } from './events.js';
export { createHost, type Host } from './host.js';
export type { Change } from './installs/changes.js';
export type { Watch } from './installs/installer.js';
export type { Origin } from './installs/packages.js';
export type { PermissionLine } from './installs/permission-lines.js';
export type { InstallPreview } from './installs/preview.js';
export type { ScanEntry, ScanReport } from './installs/scan.js';
export type { BrokenFolder } from './installs/scanned.js';
export type { Listing, SearchResult, Source } from './installs/sources.js';
export type { ChannelRun } from './instances/channels.js';
export type { Outcome, PluginIdentity, PluginInfo, PluginSummary } from './instances/describe.js';
export type { Enforcement } from './instances/enforcement.js';
export type { GrantRequest } from './instances/grants.js';
export type { Grant } from './instances/instance.js';
export type { LogEntry } from './instances/plugin-log.js';
export type { Uninstalled } from './instances/remove.js';
export type { HostOptions } from './options.js';
export type { ProviderAccess } from './settings/provider-access.js';
export type { ProviderStatus } from './settings/providers.js';
export type { SecretStatus } from './settings/secrets-api.js';
export type { DialogStep, Saved } from './settings/settings-api.js';
export { removeFolder } from './store/remove-folder.js';
export type { RunSummary } from './workflows/run-index.js';
export type { WorkflowSource } from './workflows/workflows-api.js';
