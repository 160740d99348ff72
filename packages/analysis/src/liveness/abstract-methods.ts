// Methods without a body. One that nothing calls is dead, with its implementations, unless it has another purpose.
import { DefinitionFlag, Op } from '@reforge/parser/internal';
import { memoize, once } from '../base/collections.ts';
import { type FrameworkRule, matchersOf } from '../graph/framework-rule.ts';
import type { Graph } from '../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../graph/resolve/program.ts';
import type { Roots } from '../graph/support.ts';
import { lastPart } from './framework-rules.ts';

/** An interface may declare these again, and a lambda has them already. */
const OF_EVERY_OBJECT = /^(?:equals|hashCode|toString)$/;
const GETTER = /^(?:get|is)[A-Z]/;

export function isAbstractMethod({ program, evaluator }: Graph, symbol: SymbolId): boolean {
  const { kind, flags } = program.definition(symbol);
  return kind === 'method' && (flags & DefinitionFlag.Abstract) !== 0 && evaluator.holderOf(symbol) !== NO_SYMBOL;
}

/** `files` are those of one family. */
export function abstractMethodsIn(
  files: readonly SourceFile[],
  graph: Graph,
  roots: Roots,
  rules: readonly FrameworkRule[],
) {
  const { program, evaluator, hierarchy } = graph;
  const { isInertDecorator, isStubDecorator } = matchersOf(rules);
  const { isDynamic, isStructural, embedsSupertypes } = evaluator.resolverOf(files[0]!).semantics;
  const isConcrete = (it: SymbolId) => !(program.definition(it).flags & DefinitionFlag.Abstract);
  const namesakes = (name: string) =>
    program.byName.get(name)!.filter((it) => program.fileOf(it).family === files[0]!.family);
  const isPassive = (decorator: string) =>
    isInertDecorator(lastPart(decorator)) || isStubDecorator(lastPart(decorator));

  /** By name: whether a type or a subtype of it has a body for the method. A test's fake is not what runs. */
  const hasBody = memoize((name: string) =>
    hierarchy.some('relatives', (type) =>
      evaluator.ownMembers(type, name).some((it) => isConcrete(it) && program.fileOf(it).role !== 'test'),
    ),
  );
  const isImplemented = (method: SymbolId) =>
    embedsSupertypes || hasBody(program.definition(method).name)(evaluator.holderOf(method));

  /** A supertype that could not be resolved may be the one that declares it. */
  const hasStrayOverride = memoize((name: string) =>
    namesakes(name).some((it) => {
      const { flags } = program.definition(it);
      return flags & (DefinitionFlag.Override | DefinitionFlag.Local) && !hierarchy.isOverride(it);
    }),
  );

  /** A compiler rejects a key of a literal that its type lacks. */
  const keys = once(() => {
    const found = new Set<string>();
    for (const { expressions } of isDynamic && isStructural ? files : []) {
      for (let expr = 0; expr < expressions.count; expr++) {
        if (expressions.op(expr) !== Op.Record) continue;
        for (const it of expressions.entries(expr))
          if (expressions.op(it) === Op.Field) found.add(expressions.name(it));
      }
    }
    return found;
  });

  /** The one method that a type leaves open is what a lambda stands for, and what tells a marker from any other type. */
  const soleMethods = once(() => {
    const types = files.flatMap((file) => program.symbolsIn(file).filter((it) => isInterface(it)));
    return new Set(types.flatMap((type) => (hierarchy.longLineOf(type) ? [] : soleMethodOf(type))));
  });

  function isInterface(symbol: SymbolId): boolean {
    return program.definition(symbol).kind === 'interface';
  }

  function soleMethodOf(type: SymbolId): SymbolId[] {
    const signature = (it: SymbolId) => `${program.definition(it).name} ${parameterCount(it)}`;
    const methods = [type, ...hierarchy.ancestors(type)]
      .flatMap((it) => evaluator.ownMembers(it))
      .filter((it) => program.definition(it).kind === 'method');
    const open = methods.filter((it) => !isConcrete(it) && !OF_EVERY_OBJECT.test(program.definition(it).name));
    const supplied = new Set(methods.filter(isConcrete).map(signature));
    const unsupplied = open.filter((it) => !supplied.has(signature(it)));
    return [open, unsupplied].flatMap((all) => (new Set(all.map(signature)).size === 1 ? all : []));
  }

  function parameterCount(method: SymbolId): number {
    const { expressions } = program.fileOf(method);
    const { value } = program.definition(method);
    return expressions.op(value) === Op.Function ? expressions.parameters(value).length : 0;
  }

  /** Whether a proxy or a generator writes the body for callers, and not for a framework that reads the declaration. */
  function isStub(method: SymbolId): boolean {
    const { name, decorators } = program.definition(method);
    const holder = evaluator.holderOf(method);
    if (isDynamic || ![...decorators, ...program.definition(holder).decorators].every(isPassive)) return false;
    if (decorators.some((it) => isStubDecorator(lastPart(it)))) return true;
    return isInterface(holder) && !(GETTER.test(name) && parameterCount(method) === 0);
  }

  return {
    /** Returns whether the method's decorators are accounted for. */
    add(method: SymbolId): boolean {
      const { name } = program.definition(method);
      if (soleMethods().has(method)) roots.callBack(method, 'it is the one method of its interface');
      else if (keys().has(name)) roots.callBack(method, 'an object literal may implement it');
      if (isImplemented(method)) {
        if (hasStrayOverride(name)) roots.doubt(method, 'a method whose base is not known may implement it');
        return false;
      }
      if (isStub(method)) roots.doubt(method, 'what implements it is not in the repository');
      else roots.callBack(method, 'it describes something outside the repository');
      return isStub(method);
    },
  };
}
