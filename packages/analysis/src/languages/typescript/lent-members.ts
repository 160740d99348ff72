// What could call a method of a Vue component or a Pinia store without the code showing it.
import { DefinitionFlag } from '@reforge/parser/internal';
import escapeRegExp from 'escape-string-regexp';
import { append } from '../../base/collections.ts';
import { baseName } from '../../base/paths.ts';
import type { Graph } from '../../graph/graph.ts';
import { isLent } from '../../graph/literal-members.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { Roots } from '../../graph/support.ts';
import { MARKUP } from './extensions.ts';

/** A component's relative is looked into by a key that is not spelled out. */
const COMPUTED_KEY = /\$(?:parent|root|(?:refs|children)(?:\.[\w$]+|\[[^\]]*\])+)(?:\?\.)?\[(?!\d)/;
const ROUTE = String.raw`\bcomponent:\s*`;

export function doubtLentMembers(files: readonly SourceFile[], graph: Graph, roots: Roots): void {
  const lending = files.filter(({ facts }) => facts.definitions.some(({ flags }) => flags & DefinitionFlag.Lent));
  if (lending.length === 0) return;
  const uses = new Map<SourceFile, { user: SourceFile; index: number }[]>();
  for (const user of files.filter(({ role }) => role !== 'test')) {
    graph.importTargets(user).forEach((target, index) => {
      if (target.kind !== 'files' || user.facts.imports[index]!.kind === 'type') return;
      for (const file of target.files) append(uses, file, { user, index });
    });
  }
  const prober = files.find((it) => COMPUTED_KEY.test(graph.texts.read(it.path)));

  function aboutComponent(file: SourceFile): string | undefined {
    if (prober) return `${baseName(prober.path)} looks into a component by a computed name`;
    const all = uses.get(file);
    if (!all) return 'whatever loads its component may call it';
    const other = all.find(({ user, index }) => !isOnlyShown(graph, user, index));
    return other && `${baseName(other.user.path)} may give its component to code that calls it`;
  }

  for (const file of lending) {
    const isComponent = MARKUP.test(file.path) && graph.program.topLevel(file, 'default').length > 0;
    const doubt = isComponent ? aboutComponent(file) : 'code that is given its store may call it';
    if (doubt === undefined) continue;
    for (const symbol of graph.program.symbolsIn(file)) if (isLent(graph.program, symbol)) roots.doubt(symbol, doubt);
  }
}

/** Whether the imported component is a tag or a route's page. A grid, for one, calls the methods of its cells. */
function isOnlyShown({ texts }: Graph, user: SourceFile, index: number): boolean {
  const { alias, specifier } = user.facts.imports[index]!;
  const text = texts.read(user.path);
  if (!alias) return new RegExp(String.raw`${ROUTE}\(\)\s*=>\s*import\([^)]*${escapeRegExp(specifier)}`).test(text);
  const tag = escapeRegExp(alias).replace(/\B(?=[A-Z])/g, '-?');
  return new RegExp(String.raw`<${tag}[\s/>]|${ROUTE}${escapeRegExp(alias)}\b`, 'i').test(text);
}
