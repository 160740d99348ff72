// How much outside code may do with what it is given, and the callees that are known to do little.
import { type Expr, Op } from '@reforge/parser';
import type { SourceFile, SymbolId } from '../../../graph/resolve/program.ts';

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
  return new RegExp(`^(?:${patterns.trim().split(/\s+/).join('|')})$`);
}

/** Each is matched against a callee's dotted path. These show, test or compare a value, and keep nothing. */
export const SHOWS = anyOf(String.raw`
  (?:.*\.)?(?:console|_?[lL]og\w*|LOG\w*|logging|warnings)\.\w+ (?:.*\.)?p?print(?:ln|f)? .*\.getLogger
  repr str len id type bool int float hash callable isinstance issubclass hasattr String Number Boolean
  Array\.isArray Object\.(?:keys|is|hasOwn|getPrototypeOf) (?:.*\.)?(?:expect|assert\w*)(?:\..*)? .*\.(?:format|equals)`);

/** These turn a value into text or data, or fill a template with it. */
export const SERIALISES = anyOf(String.raw`
  (?:JSON|json|yaml|YAML)\.\w+ structuredClone (?:.*\.)?(?:jsonify|jsonable_encoder|asdict|json|render\w*)
  (?:.*\.)?(?:Json|JSON|Template)Response (?:res|reply|response)\.(?:.*\.)?send .*\.emit
  (?:.*\.)?(?:spyOn|mocked|mock(?:Return|Resolved)Value\w*|(?:Async|Magic)?Mock|create_autospec|parametrize)`);

/** These check or copy their first argument. A later one may be a handler. */
export const READS_FIRST = anyOf(String.raw`
  .*\.(?:parse|safeParse|validate|model_validate|from_orm|dump) (?:.*\.)?(?:clone|cloneDeep|isEqual|pick|omit)`);

/** These only hold a value, or give it back in some form. */
export const KEEPS = anyOf(String.raw`
  Object\.(?:entries|values|freeze|seal|create|fromEntries) (?:Promise|Array)\.\w+ (?:\w*Error|\w*Exception)
  (?:React\.)?(?:use(?:State|Ref|Memo|Callback|Effect|Context|Reducer)|createContext) set(?:Timeout|Interval|Immediate)
  (?:fastapi\.)?(?:Depends|Security) (?:dataclasses\.)?field (?:typing\.)?(?:TypeVar|NewType) min max sum any all
  resolve reject (?:abc\.)?ABCMeta`);

/** The steps of a JVM stream, sequence or optional, which only pass values on, whichever library made it. */
export const STREAMS = anyOf(String.raw`
  (?:flat)?[mM]ap(?:To\w+|NotNull)? filter(?:Not)? forEach peek sorted collect reduce (?:any|all|none)Match ifPresent orElse\w*`);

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

/** Methods of a runtime that let a script or a remote caller call an object's methods by name. */
export const PUBLISHES = anyOf('setMember addJavascriptInterface registerMBean exportObject register_instance');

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
