// MyBatis and its extensions: mapper files, providers of statements, and the properties of parameters and results.

import { memoize } from '../../../base/collections.ts';
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { lastPart } from '../../../liveness/framework-rules.ts';
import { readsBeans } from '../beans.ts';
import { within } from '../loaders/names.ts';
import { typesNamedIn } from '../reflection.ts';

const LIBRARY = within('org.mybatis org.apache.ibatis com.baomidou tk.mybatis com.github.pagehelper');

export const mybatis: FrameworkRule = {
  name: 'MyBatis',
  enabledBy: { packages: [LIBRARY] },
  covers: [LIBRARY, '*{Mapper,Dao}.xml'],
  // Packages of handlers are scanned.
  entries: [{ supertypes: ['*TypeHandler'] }],
  plainDecorators: words('Param Mapper MapperScan Alias TableName Intercepts Mapped{,Jdbc}Types'),
  findRoots(context, graph, roots) {
    const { program, texts } = graph;
    readsBeans('MyBatis')(context, graph, roots);
    const aliasesIn = memoize((path: string) => new Set(texts.read(path).match(/(?<=ype=")[^"]+(?=")/g)));
    const isAlias = (alias: string) =>
      texts.filesWith(alias).some((it) => it.endsWith('.xml') && aliasesIn(it).has(alias));
    for (const file of context.files) {
      for (const symbol of program.symbolsIn(file)) {
        const { kind, name, decorators, start, nameStart } = program.definition(symbol);
        // A class's alias is its name in any case.
        const aliases = kind === 'class' ? [name.toLowerCase(), name.charAt(0).toLowerCase() + name.slice(1)] : [];
        if (aliases.some(isAlias)) roots.use(symbol, 'a mapper file names its alias');
        if (!decorators.some((it) => /^(?:Select|Insert|Update|Delete)Provider$/.test(lastPart(it)))) continue;
        for (const provider of typesNamedIn(graph, file, start, nameStart))
          for (const it of [name, 'provideSql'].flatMap((each) => program.children(provider, each)))
            roots.callBack(it, `it provides the statement of ${name}`);
      }
    }
  },
};
