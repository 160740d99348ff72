// Wails lets the page call every exported method of the values that the program binds.
import { ANY, conversionsOf } from '../conversions.ts';
import { type GoRule, importsBelow, library } from '../rule.ts';
import { isSymbol } from '../type-flow.ts';

const PATH = 'github.com/wailsapp';

export const wails: GoRule = {
  name: 'Wails',
  ...library(PATH, 'wails wails3 wails.json'),
  findRoots(_, graph, roots) {
    // The options list them as `any`. What is bound by another way stays in doubt.
    for (const { type, to, file } of conversionsOf(graph)) {
      if (to !== ANY || !isSymbol(type) || !importsBelow(file, `${PATH}/wails/v2/pkg/options`)) continue;
      for (const member of graph.evaluator.ownMembers(type))
        if (graph.program.definition(member).visibility === 'public') roots.callBack(member, 'Wails binds its type');
    }
  },
};
