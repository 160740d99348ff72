// The strings by which Python finds a symbol: lookups, patched paths, formats, and names that declare themselves.

import { Want } from '@reforge/parser/internal';
import { withoutExtension } from '../../../base/paths.ts';
import { NONE } from '../../../base/patterns.ts';
import { meaningOf, WHOLE } from '../../../edit/rename/decision.ts';
import {
  isInMarkup,
  LOOKED_UP,
  mayFillTemplate,
  pathBefore,
  type QuotedName,
} from '../../../edit/rename/quoted-names.ts';
import { isReachableByName } from '../../../edit/rename/rename.ts';
import type { Subject } from '../../../edit/rename/subject.ts';
import { oneOf } from '../../../edit/rename/value-rules.ts';
import type { Graph } from '../../../graph/graph.ts';
import { NO_SYMBOL, type SourceFile, type SymbolId } from '../../../graph/resolve/program.ts';
import type { Value } from '../../../graph/resolve/values.ts';
import type { StringRules } from '../../contract/renaming.ts';

/** These are declared by a call that is told the name again. */
const SELF_NAMING = oneOf('TypeVar(?:Tuple)? ParamSpec NewType [nN]amed[tT]uple TypedDict Enum');
/** Calls that take an object, and then the name of one of its members. */
const LOOKUPS = oneOf(String.raw`(?:get|set|has|del)attr patch\.object`);
const PATCHES = oneOf(String.raw`patch monkeypatch\.(?:set|del)attr`);

export const strings: StringRules = {
  decide(rename, text) {
    const { subject } = rename;
    const { file, before, callee, isWhole } = text;
    if (isWhole && namesItself(subject, text)) return WHOLE;
    if (isWhole) return SELF_NAMING.test(callee) && !subject.isMember && !rename.isComputed ? 'other' : undefined;
    if (before.endsWith('}.') && PATCHES.test(callee)) return LOOKED_UP;
    const parts = (isReachableByName(rename) && pathBefore(text)) || [];
    const meanings =
      parts.length === 0 ? [] : valuesAt(subject.graph, file, parts).map((it) => meaningOf(subject, file, it));
    if (meanings.includes('ours')) return PATCHES.test(callee) ? WHOLE : LOOKED_UP;
    return meanings.includes('other') ? 'other' : undefined;
  },
  kindOf({ callee, before }) {
    if (before.includes('>>> ') || /(?:^|\.)timeit$/.test(callee)) return 'code';
    return LOOKUPS.test(callee) ? 'lookup' : /(?:attrgetter|methodcaller)$/.test(callee) ? 'reflection' : undefined;
  },
  // `{point.name}` reads an attribute. `{name}` and `%(name)s` are filled from a mapping.
  isInTemplate(rename, text) {
    const { subject, isComputed, isUsedAsData } = rename;
    if (/\{[\w.[\]]*\.$/.test(text.before)) return subject.isMember ? mayFillTemplate(rename, text) : isComputed;
    return /(?:(?<!\{)\{|%\()$/.test(text.before) ? isComputed || isUsedAsData : isInMarkup(rename, text);
  },
  decideMember: undefined,
  findsTopLevel: true,
  computedLookups: NONE,
  isModuleInSight: (before, line, rest) => /\w\.__name__\s*[,)]/.test(line) || isOnlyLookedInto(before, rest),
};

/** A `TypeVar` is told its own name, and a class lists its fields in `__slots__`. */
function namesItself(subject: Subject, { file, offset, callee }: QuotedName): boolean {
  const { program } = subject.graph;
  const holds = (it: SymbolId) => program.definition(it).start < offset && offset < program.definition(it).end;
  return subject.definedIn(file).some((symbol) => {
    if (holds(symbol)) return SELF_NAMING.test(callee);
    const holder = program.parent(symbol);
    return (
      holder !== NO_SYMBOL && ['__slots__', '__match_args__'].some((it) => program.children(holder, it).some(holds))
    );
  });
}

/** What a dotted path that starts with a module of the repository may lead to. */
function valuesAt(graph: Graph, from: SourceFile, parts: readonly string[]): Value[] {
  return graph.files.flatMap((file) => {
    const module = `/${withoutExtension(file.path).replace(/\/__init__$/, '')}`;
    const length = parts.findLastIndex((_, at) => module.endsWith(`/${parts.slice(0, at + 1).join('/')}`)) + 1;
    if (file.language !== 'python' || length === 0) return [];
    let value: Value | undefined = graph.evaluator.resolverOf(file).moduleOf(file);
    for (const part of parts.slice(length)) value &&= graph.evaluator.findMember(value, part, Want.Any, from);
    return value ?? [];
  });
}

/** For `module = import_module("shop")` in a function: whether the rest of it only takes attributes of the local. */
function isOnlyLookedInto(before: string, rest: string): boolean {
  const local = /^ +(\w+) = $/.exec(before.slice(before.lastIndexOf('\n') + 1))?.[1];
  if (local === undefined || !/^[\w.]*import_module\(["'][\w.]+["']\)/.test(rest)) return false;
  return !new RegExp(`(?<![\\w.]|attr\\()${local}(?![\\w.])`).test(rest);
}
