// The package that an outside value comes from, which the value itself does not say.
import { ELEMENT, type Expr, Op } from '@reforge/parser/internal';
import { derived } from '../../base/collections.ts';
import { baseName } from '../../base/paths.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { Evaluation } from '../../graph/resolve/resolver.ts';
import { symbolsOf } from '../../graph/resolve/values.ts';

export interface Origin {
  /** The import path. */
  path: string;
  /** The type's name, if the value is declared as one of the package's types. */
  type: string | undefined;
}

/** A longer way, or a circular one, leaves the origin unknown. */
const MAX_STEPS = 64;

/** Follows receivers, callees and declarations back to an import: `s.db.Where(x).Find` comes from the type of `db`. */
export function originOf(evaluation: Evaluation, start: SourceFile, from: Expr): Origin | undefined {
  const { program } = evaluation;
  const members: string[] = [];
  let [file, expr] = [start, from];
  let type: string | undefined;
  for (let step = 0; step < MAX_STEPS; step++) {
    const { expressions } = file;
    const op = expressions.op(expr);
    const isName = op === Op.Name || op === Op.Member;
    const own = isName
      ? symbolsOf(evaluation.evaluate(file, expr)).find((it) => program.fileOf(it).role !== 'prelude')
      : undefined;
    if (own !== undefined) {
      [file, expr, type] = [program.fileOf(own), program.definition(own).value, undefined];
    } else if (op === Op.Name) {
      const path = importsIn(file).get(expressions.name(expr));
      return path === undefined ? undefined : { path, type };
    } else if (op === Op.Record) {
      const name = members.pop() ?? ELEMENT;
      const field = expressions.entries(expr).find((it) => expressions.name(it) === name);
      if (field === undefined) return undefined;
      expr = expressions.fieldValue(field);
    } else if (op === Op.Function) {
      expr = expressions.result(expr);
    } else if (op === Op.Member || op === Op.Instance || op === Op.Call || op === Op.Preferred) {
      if (op === Op.Member) members.push(expressions.name(expr));
      if (op === Op.Instance && members.length === 0) type = expressions.name(expressions.type(expr));
      expr = expressions.inner(expr);
    } else {
      return undefined;
    }
  }
  return undefined;
}

/** The import paths of a file, by the names that it has for them. Of two with one name, the first counts. */
const importsIn = derived(
  ({ facts }: SourceFile) =>
    new Map(facts.imports.map(({ alias, specifier }) => [alias || nameOf(specifier), specifier] as const).reverse()),
);

/** A package's name is as a rule the end of its path, without a version or the word "go". */
function nameOf(path: string): string {
  return baseName(path.replace(/[/.]v\d+$/, '')).replace(/^go-|[-.]go$|-/g, '');
}
