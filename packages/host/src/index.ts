export type {
  Answer,
  ApprovalAnswer,
  ApprovalDecision,
  ApprovalRequest,
  Approver,
  Asker,
  Asset,
  Caller,
  ErrorCode,
  ErrorInfo,
  Grant,
  Masking,
  PendingQuestion,
  Progress,
  Remedy,
  Tool,
  ToolResult,
} from '@plugyard/core';
export { PlugyardError } from '@plugyard/core';
export type { RuntimeDefinition, RuntimeDefinitions, RuntimeTraits } from '@plugyard/launch';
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
export { toAiSdkTools, toAnthropicTools, toOpenAiTools } from './api/adapters.js';
export type { NodeState, Run as WorkflowRun, RunEvent, Workflow } from '@plugyard/workflow';
export type { ToolSwitch } from './instances/tool-choices.js';
export { checkBackup } from './backup/backups-api.js';
export type { Restored } from './backup/restore.js';
export type { SavedBackup } from './backup/save-backup.js';
export type { Activity } from './log/activity.js';
export type { InstalledPage } from './browse/installed.js';
export type { MarketPage } from './browse/market.js';
export type { Update } from './installs/found-updates.js';
export type { RollbackPreview } from './installs/rollback-preview.js';
export type { Page } from './browse/paging.js';
export type { Picture, Readme } from './browse/readme.js';
export type { CallQuery, CallRecord } from './log/call-log.js';
export type { Span, Tracer } from './calls/call-trace.js';
export type { CommandResult } from './calls/commands-api.js';
export type { ToolChanges } from './catalog/tool-changes.js';
export type { ToolStatus } from './catalog/tool-status.js';
export type { Review, ReviewedTool, ToolDifference } from './api/reviews-api.js';
export type { Checkup } from './api/doctor.js';
export type { HostEvent } from './log/events.js';
export { createHost, type Host } from './host.js';
export type { Change } from './installs/changes.js';
export type { ServerDescription, ServerInput } from '@plugyard/manifest-schema';
export type { AddOptions } from './installs/installer.js';
export type { Watch } from './installs/watch.js';
export type { Origin } from './packages/packages.js';
export type { PermissionLine } from './views/permission-lines.js';
export type { InstallPreview } from './installs/preview.js';
export type { ScanReport } from './installs/scan.js';
export type { BrokenFolder, ScanEntry } from './installs/scanned.js';
export type { Listing, SearchResult, Source } from './installs/sources.js';
export type { ChannelRun } from './lifecycle/channels.js';
export type { Outcome, PluginIdentity, PluginInfo, PluginSummary } from './views/describe.js';
export type { Enforcement } from './lifecycle/enforcement.js';
export type { GrantRequest, HeldGrant } from './instances/grants.js';
export type { LimitView } from './instances/limits.js';
export type { Command } from './instances/commands.js';
export type { LogEntry } from './log/plugin-log.js';
export type { Uninstalled } from './installs/uninstall.js';
export type { HostOptions } from './options.js';
export type { ProviderAccess } from './settings/provider-access.js';
export type { ProviderStatus } from './settings/providers.js';
export type { BeginOptions, SignInPrompt } from './api/oauth-api.js';
export type { Binding } from './instances/instance.js';
export type { KeyAccess } from './views/keys.js';
export type { SecretStatus } from './api/secrets-api.js';
export type { DialogStep, Saved } from './api/settings-api.js';
export { removeFolder } from './store/remove-folder.js';
export type { RunSummary } from './workflows/run-index.js';
export type { NodeCall, StoredRun, WorkflowSource } from './workflows/workflows-api.js';
export type { ImportFile, ImportOptions } from './imports/config-files.js';
export type { ImportPlan, ImportsApi } from './imports/imports-api.js';
export type { ImportedServer } from './imports/plan.js';
export type { SwitchedFile } from './imports/switch-files.js';
export type { ExportedInstance, ExportedPlugin, Inventory } from './inventory/inventory.js';
export type { Applied, InventoryApi, PlannedPlugin } from './inventory/inventory-api.js';
