// The rules by which a change to Rust is judged.
import { NO_SPECIAL_CASES, takesAsMany, type ValidationRules } from '../contract/validation.ts';

const RULES: ValidationRules = {
  ...NO_SPECIAL_CASES,
  whyExportsAreOpen: (_, wasDeclared) => (wasDeclared ? undefined : 'a macro may declare it'),
  // A trait lends few names, and each of those is a well-known one.
  whyMembersAreOpen: () => undefined,
  hasOpenWildcards: false,
  hasImplicitReceivers: false,
  narrowsTypes: false,
  writesDeclare: false,
  modulesAreSymbols: true,
  constructorCalls: [],
  unwrittenConstructor: 'unknown',
  passesReceiver: (_, { expressions }, callee, { hasReceiver }) => hasReceiver && expressions.want(callee) < 0,
  parameterModifier: /^mut ?/,
  asyncModifier: /\basync\b/,
  checksOverrides: 'marked',
  canOverride: takesAsMany,
  mustImplement: ({ program }, _, member) => program.definition(member).kind === 'method',
  implementsInBlocks: true,
  hasOnlyInterfaces: () => true,
};

export const validation = () => RULES;
