// Classes and methods that are found through another class, and never named.
import { DefinitionFlag, Op } from '@reforge/parser/internal';
import { type FrameworkRule, matchersOf } from '../../graph/framework-rule.ts';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import { optionsOf } from '../../graph/resolve/values.ts';
import type { Roots } from '../../graph/support.ts';
import { outsideBaseFinder } from '../../liveness/outside-bases.ts';
import { typesWithin } from '../../liveness/public-api.ts';

const FAMILIAR_BASE = /TestCase$|^(?:Model|BaseCommand|ModelAdmin|DeclarativeBase|SQLModel)$/;

export function addRegisteredClasses(
  files: readonly SourceFile[],
  graph: Graph,
  roots: Roots,
  rules: readonly FrameworkRule[],
): void {
  const { program, hierarchy } = graph;
  const classes = files
    .flatMap((file) => program.symbolsIn(file))
    .filter((it) => program.definition(it).kind === 'class');
  const outsideBases = hierarchy.gather('relatives', outsideBaseFinder(graph, rules));
  const register = (base: SymbolId, how: string) => {
    for (const type of hierarchy.descendants(base)) roots.use(type, `${program.definition(base).name}${how}`);
  };
  for (const type of classes) {
    if (program.children(type, '__init_subclass__').length > 0) register(type, '.__init_subclass__ may register it');
    // The parser gives a class with a metaclass this flag.
    if (program.definition(type).flags & DefinitionFlag.Effect) register(type, "'s metaclass may register it");
    const bases = outsideBases(type);
    if (bases.length === 0) continue;
    doubtConfiguredClasses(type, graph, roots);
    const unfamiliar = bases.find(({ name, calls }) => !calls && !hasOnlyPublicHooks(name, rules));
    if (unfamiliar) addProtectedHooks(type, unfamiliar.name, graph, roots);
  }
  for (const file of files.filter(({ facts }) => facts.names.includes('__subclasses__'))) {
    const { bases, isOpen } = listedBases(file, graph);
    for (const base of bases) register(base, '.__subclasses__() finds it');
    const doubted = isOpen ? classes.filter((it) => hierarchy.parents(it).length > 0) : [];
    for (const type of doubted) roots.doubt(type, `${file.path} lists the subclasses of a class that is not known`);
  }
}

/** Whether an outside base is known to ask for no method whose name starts with an underscore, as a rule. */
function hasOnlyPublicHooks(base: string, rules: readonly FrameworkRule[]): boolean {
  const { isInertBase, isPlainBase } = matchersOf(rules);
  return (FAMILIAR_BASE.test(base) || isInertBase(base) || isPlainBase(base)) && base !== 'ArgumentParser';
}

/** Many libraries have their hooks under names such as `_deserialize`. */
function addProtectedHooks(type: SymbolId, base: string, { program }: Graph, roots: Roots): void {
  for (const member of program.children(type)) {
    if (/^_[^_]/.test(program.definition(member).name)) roots.callBack(member, `its outside base ${base} may call it`);
  }
}

/** In `permission_classes = [IsOwner]`, it is the outside base that calls the methods of `IsOwner`. */
function doubtConfiguredClasses(holder: SymbolId, graph: Graph, roots: Roots): void {
  const { program, evaluator } = graph;
  const file = program.fileOf(holder);
  for (const member of program.children(holder)) {
    const { kind, value, signatureEnd, end } = program.definition(member);
    // A field without an initialiser of its own is an instance's, which the class itself uses.
    if (kind !== 'field' || signatureEnd === end) continue;
    for (const type of typesWithin(graph, evaluator.evaluate(file, value))) {
      const methods = program.children(type).filter((it) => program.definition(it).visibility === 'public');
      for (const method of methods)
        roots.doubt(method, `the outside base of ${program.definition(holder).name} is given its class`);
    }
  }
}

/** The classes whose `__subclasses__` a file reads, and whether it reads those of one that is not known. */
function listedBases(file: SourceFile, { evaluator }: Graph): { bases: SymbolId[]; isOpen: boolean } {
  const { expressions } = file;
  const receivers = Array.from({ length: expressions.count }, (_, expr) => expr)
    .filter((expr) => expressions.op(expr) === Op.Member && expressions.name(expr) === '__subclasses__')
    .flatMap((expr) => optionsOf(evaluator.dereference(evaluator.evaluate(file, expressions.object(expr)))));
  return {
    bases: receivers.flatMap((option) => (option.kind === 'object' ? option.symbol : [])),
    isOpen: receivers.some(({ kind }) => kind === 'unknown'),
  };
}
