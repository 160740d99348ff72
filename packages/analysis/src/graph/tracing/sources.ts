// Joins the sketches of files to the resolved graph. A file is sketched when it is first needed.

import {
  type CallTerm,
  dialectOf,
  type FileFacts,
  type FunctionTerm,
  type ParseJob,
  type Sketch,
} from '@reforge/parser/internal';
import { append, derived, groupBy, memoize } from '../../base/collections.ts';
import { symbolsAt, usesBySymbol } from '../bound-uses.ts';
import { words } from '../framework-rule.ts';
import type { Graph } from '../graph.ts';
import type { SourceFile, SymbolId } from '../resolve/program.ts';
import type { CallMeaning, TracingRules } from '../tracing-rules.ts';

export interface CallSite {
  file: SourceFile;
  call: CallTerm;
}

/** Facts last for as long as their file is unchanged, and so do these. */
const sketches = new WeakMap<FileFacts, Sketch>();

/** The outside modules that a file imports, each with the name that it takes, joined by dots. */
export const outsideImports = derived((graph: Graph) =>
  memoize((file: SourceFile) =>
    graph.importTargets(file).flatMap(({ kind }, index) => {
      if (kind === 'files' || kind === 'package') return [];
      const { specifier, name, alias } = file.facts.imports[index]!;
      const { moduleOf } = graph.supportOf(file.language).tracing;
      const isMember = /^\w/.test(name) && name !== 'default';
      return {
        module: moduleOf(specifier, isMember ? name : ''),
        name: isMember ? name : '',
        alias: alias || (isMember ? name : /([\w-]+)(?:\/v\d+)?$/.exec(moduleOf(specifier, ''))?.[1]),
      };
    }),
  ),
);

export function isUnder(module: string | undefined, roots: readonly string[]): boolean {
  return roots.some((root) => module?.startsWith(root) && /^(?:$|[./])/.test(module.slice(root.length)));
}

export function importsAny(graph: Graph, file: SourceFile, roots: readonly string[]): boolean {
  return outsideImports(graph)(file).some(({ module }) => isUnder(module, roots));
}

export class Sources {
  readonly graph: Graph;
  readonly #draw: (job: ParseJob) => Sketch;
  readonly #callers = new Map<FunctionTerm, CallSite[]>();

  constructor(graph: Graph, draw: (job: ParseJob) => Sketch) {
    this.graph = graph;
    this.#draw = draw;
  }

  sketchOf(file: SourceFile): Sketch {
    if (!sketches.has(file.facts)) {
      const text = this.graph.texts.read(file.path);
      sketches.set(file.facts, this.#draw({ dialect: dialectOf(file.path)!, text }));
    }
    return sketches.get(file.facts)!;
  }

  meaningsOf({ name, callee }: CallTerm): CallMeaning[] {
    const known = knownCalls(this.graph.supports);
    const holder = callee.kind === 'member' && 'name' in callee.object ? callee.object.name : '';
    return [...(known.get(`${holder}.${name}`) ?? []), ...(known.get(name) ?? [])];
  }

  rulesOf({ language }: SourceFile): TracingRules {
    return this.graph.supportOf(language).tracing;
  }

  /** The symbols to which the name at an offset is bound. */
  symbolsAt(file: SourceFile, offset: number): readonly SymbolId[] {
    return symbolsAt(this.graph, file, offset);
  }

  /** The calls of a function, or of the class that it constructs. For product code, those in tests do not count. */
  callersOf(file: SourceFile, callee: FunctionTerm): CallSite[] {
    if (!this.#callers.has(callee)) this.#callers.set(callee, this.#findCallers(file, callee));
    return this.#callers.get(callee)!;
  }

  #findCallers(file: SourceFile, callee: FunctionTerm): CallSite[] {
    const { graph } = this;
    const sites = new Map<CallTerm, SourceFile>();
    const own = graph.program.symbolsIn(file).filter((it) => graph.program.definition(it).nameStart === callee.at);
    const types = own.filter((it) => graph.program.definition(it).kind === 'constructor');
    const bases = own.flatMap((it) => [...graph.hierarchy.overridden(it), ...graph.hierarchy.satisfied(it)]);
    for (const symbol of [...own, ...bases, ...types.map((it) => graph.program.parent(it))]) {
      usesBySymbol(graph).exact.forEachUse(symbol, (user, reference) => {
        if (user.role === 'fixture' || (user.role === 'test' && file.role !== 'test')) return;
        for (const call of callsByOffset(this.sketchOf(user)).get(user.facts.references.offset(reference)) ?? [])
          sites.set(call, user);
      });
    }
    for (const call of callsByName(this.sketchOf(file)).get(callee.name) ?? []) {
      if (call.callee.kind === 'name' && call.callee.values?.includes(callee)) sites.set(call, file);
    }
    return [...sites]
      .map(([call, file]) => ({ file, call }))
      .sort((a, b) => a.file.id - b.file.id || a.call.at - b.call.at);
  }
}

const knownCalls = derived((supports: Graph['supports']) => {
  const known = new Map<string, CallMeaning[]>();
  for (const [meaning, names] of supports.flatMap(({ tracing }) => Object.entries(tracing.calls)))
    for (const name of words(names)) append(known, name, meaning as CallMeaning);
  return known;
});

const callsByOffset = derived(({ calls }: Sketch) => groupBy(calls, ({ at }) => at));
const callsByName = derived(({ calls }: Sketch) => groupBy(calls, ({ name }) => name));
