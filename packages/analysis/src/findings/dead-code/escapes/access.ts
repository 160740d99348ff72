// How much outside code may do with what it is given, and the callees that are known to do little.
import { type Expr, Op } from '@reforge/parser/internal';
import { derived } from '../../../base/collections.ts';
import { words } from '../../../graph/framework-rule.ts';
import type { SourceFile, SymbolId } from '../../../graph/resolve/program.ts';
import type { Callees, GraphSupport } from '../../../graph/support.ts';
import { supportOf } from '../../../languages/index.ts';

export const Access = {
  None: 0,
  /** It reads and fills properties, as a serialiser or a template does, to any depth. */
  Reads: 1,
  /** It may call any method, as it would a handler's or an adapter's, and reads what the fields hold. */
  Calls: 2,
  /** Nothing is known of it, so it may also call what it reaches through the fields. */
  Any: 3,
} as const;
export type Access = (typeof Access)[keyof typeof Access];

/** One way by which values reach outside code. */
export interface Route {
  access: Access;
  /** Whether a rule says what is called of the class itself, as of a provider in a Nest module. */
  isRegistered?(type: SymbolId): boolean;
  /** Says how a type takes it. It completes "but ...". */
  explain(type: string): string;
}

function anyOf(patterns: string): RegExp {
  return new RegExp(`^(?:${words(patterns).join('|') || '(?!)'})$`);
}

/** What goes by the same name in many languages. */
const CALLEES: Callees<string> = {
  implicit: '',
  shows: String.raw`(?:.*\.)?(?:console|_?[lL]og\w*|LOG\w*|logging|warnings)\.\w+ (?:.*\.)?p?print(?:ln|f)? .*\.getLogger
    str len id type bool int float hash String Number Boolean (?:.*\.)?(?:expect|assert\w*)(?:\..*)? .*\.(?:format|equals)`,
  serialises: String.raw`(?:JSON|json|yaml|YAML)\.\w+ (?:.*\.)?(?:json|render\w*) (?:.*\.)?(?:Json|JSON|Template)Response
    (?:res|reply|response)\.(?:.*\.)?send .*\.emit (?:.*\.)?Mock`,
  readsFirst: String.raw`.*\.(?:parse|validate|dump) (?:.*\.)?(?:clone|isEqual|pick|omit)`,
  keeps: String.raw`(?:Promise|Array)\.\w+ \w*Error \w*Exception field min max sum any all resolve reject`,
  givesAway: '',
  passesOn: '',
  publishes: '',
  givesReceiver: 'bind',
};

const calleesFor = derived(({ callees }: GraphSupport) => {
  const kinds = Object.keys(CALLEES) as (keyof typeof CALLEES)[];
  const entries = kinds.map((kind) => [kind, anyOf(`${CALLEES[kind]} ${callees[kind] ?? ''}`)]);
  return Object.fromEntries(entries) as Callees<RegExp>;
});

export const calleesIn = derived(({ language }: SourceFile) => calleesFor(supportOf(language)));

/** Methods that put their arguments into a collection, or look for them there. */
export const STORES = anyOf(`
  append appendleft extend insert add addAll addFirst addLast offer push unshift splice put put_nowait putAll putIfAbsent
  set setdefault update plusAssign`);

/** Methods that give back what a collection holds. */
export const TAKES = anyOf(String.raw`
  \[\] \d+ \$\w+ __\w+__ get getValue getOrDefault pop popleft shift at find filter slice copy values items entries`);

/** Members whose value holds nothing of their receiver. */
export const MEASURES = anyOf(`
  length size count isEmpty contains containsKey has includes indexOf join toString name getName getSimpleName __name__`);

/** Without a bound, each call of a long chain would cost as much as the chain. */
export const MAX_LINKS = 24;

/** The dotted path of a callee, as the patterns above take it. A long chain is cut to its last name. */
export function pathOf({ expressions }: SourceFile, callee: Expr): string {
  let at = callee;
  for (let links = 0; links < MAX_LINKS; links++, at = expressions.inner(at)) {
    const op = expressions.op(at);
    if (op !== Op.Member && op !== Op.Call && op !== Op.Instance) return expressions.path(callee);
  }
  return `….${expressions.name(callee)}`;
}
