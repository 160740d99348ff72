// The rules by which a change to Go is judged.
import { Op } from '@reforge/parser/internal';
import { optionsOf } from '../../graph/resolve/values.ts';
import { whyBaseMaySupply } from '../contract/faults.ts';
import { isCalledOnType, NO_SPECIAL_CASES, takesAsMany, type ValidationRules } from '../contract/validation.ts';
import { lostToOtherBuilds, strayImports } from './faults.ts';
import { isServing, lostImplementation, noLongerSatisfying } from './interfaces.ts';
import { judgeUnbound } from './unbound-names.ts';

const RULES: ValidationRules = {
  ...NO_SPECIAL_CASES,
  judgeUnbound,
  faultsIn: (comparison, file) =>
    comparison.changed.has(file.path)
      ? { imports: strayImports(comparison, file), missed: lostToOtherBuilds(comparison, file) }
      : {},
  forbidsCycles: true,
  whyExportsAreOpen: () => undefined,
  whyMembersAreOpen: whyBaseMaySupply,
  hasOpenWildcards: true,
  hasImplicitReceivers: false,
  narrowsTypes: false,
  writesDeclare: false,
  constructorCalls: [],
  unwrittenConstructor: 'unknown',
  passesReceiver: isCalledOnType,
  // A lone argument that is a call gives as many arguments as it has results.
  mayUnpack: ({ evaluator }, file, positional) =>
    positional.length === 1 &&
    file.expressions.op(positional[0]!) === Op.Call &&
    optionsOf(evaluator.evaluate(file, positional[0]!)).some(({ kind }) => kind !== 'object'),
  checksOverrides: 'marked',
  canOverride: takesAsMany,
  mustImplement: undefined,
  implicitInterfaces: { noLongerSatisfying, lostImplementation, isServing },
};

export const validation = () => RULES;
