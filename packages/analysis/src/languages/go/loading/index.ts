// What Go packages do while they are initialised.

import { Use } from '@reforge/parser/internal';
import { NONE } from '../../../base/patterns.ts';
import { isCallableKind } from '../../../graph/resolve/program.ts';
import { type PackageLoading, packagePattern } from '../../contract/loading.ts';
import { starts } from './starts.ts';
import { traces } from './trace.ts';

const BUILDERS = packagePattern('errors fmt math path reflect regexp strings');

export const loading: PackageLoading = {
  unit: 'package',
  calls: {
    moduleOf: ({ specifier }) => specifier,
    makesValue: (name) => BUILDERS.test(name),
    ignored: NONE,
    prints: /^(?:print(?:ln)?$|fmt\.F?[pP]rint|log\.Print|os\.Std(?:out|err)\.)/,
    declaresTests: NONE,
    changesArgument: /^(?:delete|copy)$/,
    changesProcess: /dotenv|^math\/rand\.|^os\.(?:Setenv|Chdir)$/,
    changesSearchPath: NONE,
    readsProcess: /^os\.(?:Getenv|LookupEnv|Args|Getwd|ReadFile)/,
    mayFail: NONE,
    exports: NONE,
    environment: NONE,
    constructors: NONE,
    conversions: [],
    prototype: undefined,
    hasClassFields: false,
    isHoisted: () => true,
    isGetter: () => false,
    subclassHooks: undefined,
  },
  // The call of a type is a conversion.
  runsCode: ({ program }, symbol, use) => use === Use.Call && isCallableKind(program.definition(symbol).kind),
  starts,
  traces,
};
