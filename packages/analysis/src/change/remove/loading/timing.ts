// When an import loads its module, and which imports a removal leaves to be dropped by the compiler.
import { type Import, Op, Use, Want } from '@reforge/parser';
import { append } from '../../../base/collections.ts';
import { hasOnlyDeclarations, isDeclared } from '../../../edit/loading/imports.ts';
import { isVerbatim } from '../../../edit/loading/settings.ts';
import type { Excision } from '../../../edit/remove/excision.ts';
import { spanAt } from '../../../edit/text/spans.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';

/** A `declared` import is an ES module's, and one that runs `later` is no part of loading the file. */
export type Timing = 'declared' | 'in place' | 'conditional' | 'later';

export async function timingOf({ site }: Excision, file: SourceFile, { kind, start }: Import): Promise<Timing> {
  // Only a file that can load a module in mid-flow needs parsing.
  if (kind !== 'lazy' && hasOnlyDeclarations(file)) return 'declared';
  const source = await site.source(file);
  if (spanAt(source.layout.execution.deferred, start)) return 'later';
  if (kind === 'lazy' || spanAt(source.layout.execution.conditional, start)) return 'conditional';
  return isDeclared(site.view.graph, file, source.layout.execution.statements, start) ? 'declared' : 'in place';
}

/** The imports that stay, and that TypeScript will drop from now on, since only types are left of their uses. */
export function newlyErased(excision: Excision, file: SourceFile): number[] {
  if (file.language !== 'typescript' || isVerbatim(excision.site.view.graph, file)) return [];
  const { expressions, facts } = file;
  const { uncommented: code } = excision.edited.get(file)!.source;
  const values = new Map<string, number[]>();
  for (let row = 0; row < facts.references.count; row++) {
    const [expr, offset, use] = [facts.references.expr(row), facts.references.offset(row), facts.references.use(row)];
    const isValue = expressions.op(expr) === Op.Name && expressions.want(expr) !== Want.Type && use !== Use.Type;
    if (isValue && !code.endsWith('typeof ', offset)) append(values, expressions.name(expr), offset);
  }
  const isGone = (offset: number) => excision.isGone(file, offset);
  return facts.imports.flatMap(({ alias, kind, start }, index) =>
    kind === 'runtime' && !isGone(start) && values.get(alias)?.every(isGone) ? index : [],
  );
}
