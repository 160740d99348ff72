// Reflection that reaches members without their names being written.
import { type Expr, UNKNOWN } from '../../facts/expressions.ts';
import { Use } from '../../facts/facts.ts';
import { NONE, type Node } from '../../syntax/tree.ts';
import type { JvmWalker, Word } from './walker.ts';

const LISTS_MEMBERS = new Set([
  'getMethods',
  'getDeclaredMethods',
  'getDeclaredClasses',
  'declaredMethods',
  'declaredFunctions',
  'declaredMemberFunctions',
  'memberFunctions',
  'nestedClasses',
]);
const LOADS_CLASS = new Set(['forName', 'loadClass']);
const LISTS_CLASSES = new Set([
  'scanPackage',
  'scanPackageBySuper',
  'getAllClasses',
  'getTopLevelClasses',
  'getTopLevelClassesRecursive',
  'getSubTypesOf',
  'getClassesImplementing',
  'getSubclasses',
  'findCandidateComponents',
]);
const FINDS_MEMBER = new Set(['getMethod', 'getDeclaredMethod']);
/** Kotlin's reflection has these too, but so has much else. */
const LISTS_AFTER_CLASS = new Set(['members', 'functions', 'methods', 'declaredMembers']);
const CLASS_BEFORE = /(?:::class|\.java|\bjavaClass|\.kotlin)\.$/;
/** Helpers that take the class or the object first, and then any name. */
const HELPS_TO_CALL =
  /^(?:find(?:Virtual|Static|Special|Method)|invoke(?:Exact)?(?:Static)?Method|get(?:Matching)?AccessibleMethod|doWith(?:Local)?Methods|get(?:All|Unique)DeclaredMethods)$/;
/** The known ends of a name that is built as `"on" + event`, `name + "Handler"` or `"on$event"`. */
const PREFIX = /^"(\w*)/;
const SUFFIX = /[}"](\w*)"$/;

/** If `type.word(argument)` picks members at run time, refers to all that it could pick. If it picks classes, notes that. */
export function readReflection(w: JvmWalker, type: Expr, word: Word, argument: Node = NONE): void {
  if (argument !== NONE && HELPS_TO_CALL.test(word.text)) {
    if (!/,\s*"\w+"\s*[,)]/.test(w.tree.text(w.tree.parent(argument))))
      w.referAt(w.build.computed(UNKNOWN), word.start, Use.Call);
    return;
  }
  if (LISTS_AFTER_CLASS.has(word.text) && CLASS_BEFORE.test(w.text.slice(Math.max(0, word.start - 12), word.start))) {
    w.referAt(w.build.computed(w.build.implied(type, '$instance')), word.start, Use.Call);
    return;
  }
  const lists = LISTS_CLASSES.has(word.text);
  const loads = lists || LOADS_CLASS.has(word.text);
  if (!loads && !LISTS_MEMBERS.has(word.text) && !(FINDS_MEMBER.has(word.text) && argument !== NONE)) return;
  const { build } = w;
  const name = w.text.slice(w.tree.start(argument), w.tree.end(argument));
  // A whole name in a string is a mention like any other.
  if (!lists && /^"[\w.]*"$/.test(name)) return;
  if (loads) {
    // `Charset.forName` is far more common than the reflective one.
    if (!w.text.endsWith('Charset.', word.start)) w.directives.push(`loads classes ${w.owner}`);
    return;
  }
  const instance = build.implied(type, '$instance');
  w.referAt(build.computed(instance, PREFIX.exec(name)?.[1], SUFFIX.exec(name)?.[1]), word.start, Use.Call);
}
