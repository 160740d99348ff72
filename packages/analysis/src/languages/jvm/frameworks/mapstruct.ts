// MapStruct writes mappers, which pick methods by their types: those of helpers, builders and the mapped classes.

import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { isTypeKind } from '../../../graph/resolve/program.ts';
import { lastPart } from '../../../liveness/framework-rules.ts';
import { readsBeans } from '../beans.ts';
import { within } from '../loaders/names.ts';
import { typesNamedIn } from '../reflection.ts';

const LIBRARY = within('org.mapstruct');

export const mapstruct: FrameworkRule = {
  name: 'MapStruct',
  enabledBy: { packages: [LIBRARY] },
  covers: [LIBRARY],
  plainDecorators: words('MappingTarget Context TargetType'),
  findRoots(context, graph, roots) {
    const { program } = graph;
    readsBeans('MapStruct')(context, graph, roots);
    for (const file of context.files) {
      if (!file.facts.imports.some(({ specifier }) => specifier.startsWith('org.mapstruct'))) continue;
      for (const mapper of program.symbolsIn(file)) {
        const { decorators, start, nameStart, end } = program.definition(mapper);
        if (!decorators.some((it) => /^Mapper(?:Config)?$/.test(lastPart(it)))) continue;
        const helpers = [mapper, ...typesNamedIn(graph, file, start, nameStart)];
        for (const it of helpers.flatMap((type) => program.children(type)))
          if (program.definition(it).visibility !== 'private') roots.callBack(it, 'a generated mapper may call it');
        // Whether a fluent setter, an adder or a builder is picked depends on the other side of each mapping.
        const mapped = new Set(typesNamedIn(graph, file, nameStart, end));
        for (const type of mapped) {
          for (const it of graph.hierarchy.parents(type)) mapped.add(it);
          for (const member of program.children(type)) {
            const { kind, visibility, start, signatureEnd } = program.definition(member);
            if (visibility !== 'private') roots.doubt(member, 'a mapper that MapStruct writes may call it');
            if (isTypeKind(kind)) mapped.add(member);
            if (kind === 'field')
              for (const it of typesNamedIn(graph, program.fileOf(type), start, signatureEnd)) mapped.add(it);
          }
        }
      }
    }
  },
};
