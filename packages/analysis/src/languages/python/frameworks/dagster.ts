// Dagster takes its definitions from the variables of the modules that it loads, and loads all of `defs`.

import { DefinitionFlag } from '@reforge/parser/internal';
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere, packages } from './patterns.ts';

export const dagster: FrameworkRule = {
  name: 'Dagster',
  enabledBy: packages('dagster'),
  covers: words('dagster dagster{-,_}* dagit dg dagster*.yaml workspace.yaml'),
  runFiles: anywhere('{definitions,repository,repo}.py {defs,assets}/**/*.py'),
  entries: [
    { kinds: ['variable'], names: ['defs'] },
    { files: anywhere('{defs,assets}/**/*.py'), kinds: ['variable'] },
  ],
  findRoots({ files }, { program }, roots) {
    for (const file of files.filter(({ facts }) => facts.imports.some((it) => it.specifier.startsWith('dagster')))) {
      for (const symbol of program.topLevel(file)) {
        const { kind, flags } = program.definition(symbol);
        if (kind === 'variable' && flags & DefinitionFlag.Effect)
          roots.use(symbol, 'Dagster may take it for a definition');
      }
    }
  },
};
