// The rules by which a change to Rust is judged.
import { NO_SPECIAL_CASES, takesAsMany, type ValidationRules } from '../contract/validation.ts';
import { judgeUnbound } from './unbound-names.ts';

const MAX_CALL = 1000;

const RULES: ValidationRules = {
  ...NO_SPECIAL_CASES,
  judgeUnbound,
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
  whyCallMayFit({ texts, program }, { file, signature, offset }) {
    const { nameStart, signatureEnd } = program.definition(signature);
    const header = texts.read(program.fileOf(signature).path).slice(nameStart, signatureEnd);
    const statement = /[^;]*/.exec(texts.read(file.path).slice(offset, offset + MAX_CALL))![0];
    return [header, statement].some((it) => /[(,]\s*#\[cfg/.test(it)) ? 'the arguments depend on `cfg`' : undefined;
  },
  parameterModifier: /^mut ?/,
  asyncModifier: /\basync\b/,
  checksOverrides: 'marked',
  canOverride: takesAsMany,
  mustImplement: ({ program }, _, member) => program.definition(member).kind === 'method',
  implementsInBlocks: true,
  hasOnlyInterfaces: () => true,
};

export const validation = () => RULES;
