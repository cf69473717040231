export type { Choice } from './choices.js';
export { compareSettings, type SettingsComparison, type SettingsProblem } from './compare.js';
export type { SettingsContext, SettingWrite } from './context.js';
export { describeFields, type FieldView, savedSentence } from './describe.js';
export { findField } from './find-field.js';
export { advance, begin } from './flow/flow.js';
export type {
  DoneView,
  FlowAnswer,
  FlowKind,
  FlowState,
  FlowStep,
  FlowView,
  MenuView,
  QuestionAction,
  QuestionView,
} from './flow/messages.js';
export { migrate, type SavedSettings } from './migrate.js';
export { type MissingRequirement, missingFields, missingRequirements } from './missing.js';
export { parseValue } from './parse-value.js';
export { holds, instanceName, resolveValues, toVariables } from './values.js';
