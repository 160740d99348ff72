// Lombok writes members, which call those that the class has already.

import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SymbolId } from '../../../graph/resolve/program.ts';
import { lastPart } from '../../../liveness/framework-rules.ts';
import { accessorNames } from '../jvm-names.ts';
import { within } from '../loaders/names.ts';
import { typesNamedIn } from '../reflection.ts';

const LIBRARY = within('lombok org.projectlombok');

export const lombok: FrameworkRule = {
  name: 'Lombok',
  enabledBy: { packages: [LIBRARY] },
  covers: [LIBRARY, 'lombok.config'],
  callbacks: [
    // On a method, the first has a builder call it, and the second is Spring's.
    { decorators: ['Builder', 'Value'], kinds: ['method'] },
    { names: ['canEqual'], holder: { decorators: words('Data EqualsAndHashCode') } },
    { names: ['Fields'], holder: { decorators: ['FieldNameConstants'] } },
  ],
  inertDecorators: words(`
    Data Value Getter Setter Builder SuperBuilder With ToString EqualsAndHashCode {All,No,Required}ArgsConstructor
    Accessors FieldDefaults UtilityClass SneakyThrows Slf4j Log Log4j Log4j2 CommonsLog`),
  plainDecorators: words('FieldNameConstants ExtensionMethod Jacksonized Singular Delegate'),
  findRoots({ files }, graph, roots) {
    for (const symbol of files.flatMap((it) => (it.language === 'java' ? graph.program.symbolsIn(it) : []))) {
      for (const decorator of graph.program.definition(symbol).decorators)
        for (const it of calledFor(graph, symbol, lastPart(decorator)))
          roots.callBack(it, `the code that Lombok writes for ${decorator} uses it`);
    }
  },
};

function calledFor(graph: Graph, symbol: SymbolId, annotation: string): readonly SymbolId[] {
  const { program } = graph;
  const { kind, start, nameStart } = program.definition(symbol);
  const nameOf = (it: SymbolId) => program.definition(it).name;
  if (annotation.endsWith('Builder')) {
    // A part of the builder may be written by hand, with setters that take the place of the generated ones.
    const members = program.children(kind === 'class' ? symbol : program.parent(symbol));
    const builders = members.filter((it) => /Builder(?:Impl)?$/.test(nameOf(it)));
    const names = new Set(['self', 'build', ...members.map(nameOf)]);
    return [...builders, ...builders.flatMap((it) => program.children(it)).filter((it) => names.has(nameOf(it)))];
  }
  if (annotation === 'Delegate' || annotation === 'ExtensionMethod')
    return typesNamedIn(graph, program.fileOf(symbol), start, nameStart).flatMap((it) => program.children(it));
  if (!/^(?:Data|Value|ToString|EqualsAndHashCode)$/.test(annotation)) return [];
  const fields = program.children(symbol).filter((it) => program.definition(it).kind === 'field');
  const getters = fields.flatMap((it) => accessorNames(nameOf(it), false));
  return getters.flatMap((it) => [it, it.replace(/^get/, 'is')]).flatMap((it) => program.children(symbol, it));
}
