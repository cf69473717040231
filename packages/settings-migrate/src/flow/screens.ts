import type { SettingField, SettingGroup } from '@plugyard/core';
import { type SettingsContext, valuesOf } from '../context.js';
import { describeField } from '../describe.js';
import { isMissing, missingFields, missingRequirements } from '../missing.js';
import { holds } from '../values.js';
import { type FlowStep, toMenuState } from './messages.js';

/** Shows one group, or the top menu when `groupId` names none. */
export function showMenu(groupId: string | undefined, context: SettingsContext): FlowStep {
  const { name, settings } = context.plugin;
  const values = valuesOf(context);
  const listed = settings.fields.filter((field) => isListed(field) && holds(field.when, values));
  const groupOf = (id: string | undefined): SettingGroup | undefined =>
    settings.groups.find((group) => group.id === id);
  const fieldsIn = (group: SettingGroup | undefined): SettingField[] =>
    listed.filter((field) => groupOf(field.group) === group);

  const open = groupOf(groupId);
  const groups = open ? [] : settings.groups.filter((group) => fieldsIn(group).length > 0 || !isReady(group, context));
  return {
    said: [],
    state: toMenuState(open?.id),
    view: {
      type: 'menu',
      title: open?.label ?? name,
      help: open?.description ?? '',
      ...(open && { group: open.id }),
      groups: groups.map((group) => ({
        id: group.id,
        label: group.label,
        help: group.description ?? '',
        ready: isReady(group, context),
      })),
      fields: fieldsIn(open).map((field) => describeField(field, context, values)),
      requirements: missingRequirements(context).filter(({ key }) => !open || open.readyUnless.includes(key)),
    },
  };
}

export function showDone(context: SettingsContext): FlowStep {
  const values = valuesOf(context);
  const missing = missingFields(context).map((field) => describeField(field, context, values));
  return {
    said: [],
    state: { at: 'done' },
    view: { type: 'done', missing, requirements: missingRequirements(context) },
  };
}

function isListed({ label, setup, required }: SettingField): boolean {
  return label !== undefined || setup || required;
}

function isReady({ id, readyUnless }: SettingGroup, context: SettingsContext): boolean {
  return (
    !readyUnless.some((key) => isMissing(key, context)) && !missingFields(context).some(({ group }) => group === id)
  );
}
