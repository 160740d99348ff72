// Whether a call only makes a value, judging by where the called function comes from.
import { NONE, type Node, type SyntaxTree } from '../../syntax/tree.ts';
import { argumentCalledBy, isPureFunction } from './pure-packages.ts';
import { topScopeOf } from './top-scope.ts';
import { FUNCTION_VALUES, unwrapped } from './walker.ts';

/** A package, or the empty string for the globals, and the path from there to a value. */
interface Origin {
  specifier: string;
  path: string;
}

const PURE_MARK = /[#@]__PURE__\s*\*\/\s*$/;
/** Whatever has a method of one of these names, it only computes. */
const READING_METHOD =
  /^(?:trim(?:Start|End)?|to(?:LowerCase|UpperCase|String|Fixed|ISOString)|(?:starts|ends)With|pad(?:Start|End)|charAt|substring|split|slice|includes|indexOf|getTime)$/;
/** The same, given a function that is written in place: `Model.find({})` and `Vue.filter('a', f)` are not. */
const ITERATING_METHOD = /^(?:map|flatMap|filter|find|findIndex|some|every|reduce)$/;
/** These only compute on a string or an array, and act on a socket or on `location`. */
const BUILT_IN_METHOD = /^(?:join|concat|flat|repeat|replace|replaceAll|toSorted|toReversed|sort|reverse|fill)$/;
const CHANGES_RECEIVER = /^(?:sort|reverse|fill)$/;
const LITERAL = /^(?:array|object|string|template_string)$/;
const MAX_STEPS = 200;

/** Says nothing of the arguments, which have to be looked at too. */
export function isPureCall(tree: SyntaxTree, call: Node): boolean {
  return pureCall(tree, call) !== undefined;
}

/** Undefined if the call may have an effect. Otherwise the function among its arguments that it runs, or `NONE`. */
export function pureCall(tree: SyntaxTree, call: Node): Node | undefined {
  const start = tree.start(call);
  if (PURE_MARK.test(tree.source.slice(Math.max(0, start - 40), start))) return NONE;
  const callee = calleeOf(tree, call);
  const args = tree.children(tree.field(call, 'arguments'));
  const origin = originOf(tree, callee);
  if (origin && isPureFunction(origin.specifier, origin.path)) {
    const changesShared = /^Object\.(?:freeze|assign)$/.test(origin.path) && !isFresh(tree, args[0] ?? NONE);
    const index = argumentCalledBy(origin.specifier, origin.path);
    return changesShared ? undefined : callback(tree, args[index ?? -1]);
  }
  if (tree.type(callee) !== 'member_expression') return undefined;
  const method = tree.text(tree.field(callee, 'property'));
  const receiver = tree.field(callee, 'object');
  if (READING_METHOD.test(method)) return NONE;
  if (ITERATING_METHOD.test(method)) {
    const runs = args.length > 0 && !LITERAL.test(tree.type(args[0]!));
    return runs && tree.type(args[0]!) !== 'null' ? callback(tree, args[0]) : undefined;
  }
  if (!BUILT_IN_METHOD.test(method) || !isBuiltInValue(tree, receiver)) return undefined;
  if (CHANGES_RECEIVER.test(method) && !isFresh(tree, receiver)) return undefined;
  return callback(tree, /^replace/.test(method) ? args[1] : /[sS]ort/.test(method) ? args[0] : undefined);
}

/** As `pureCall`, for the argument that is run if it is a function. One that is not written in place is not known. */
function callback(tree: SyntaxTree, argument: Node | undefined): Node | undefined {
  if (argument === undefined) return NONE;
  const type = tree.type(argument);
  if (FUNCTION_VALUES.has(type)) return argument;
  const isConversion = type === 'identifier' && /^(?:Boolean|Number|String)$/.test(tree.text(argument));
  return isConversion || type === 'null' || LITERAL.test(type) ? NONE : undefined;
}

/** Whether the expression makes its value, so that nothing else holds that yet. */
export function isFresh(tree: SyntaxTree, node: Node): boolean {
  const inner = unwrapped(tree, node);
  const type = tree.type(inner);
  if (type !== 'call_expression') return type === 'new_expression' || LITERAL.test(type) || FUNCTION_VALUES.has(type);
  // These give back something that was there before.
  return !/^(?:find|reduce|freeze|assign|select|sort|reverse|fill|markRaw|reactive)$/.test(
    tree.text(tree.field(tree.firstNamed(inner), 'property')) || tree.text(tree.firstNamed(inner)),
  );
}

/** Whether it is plainly a string or an array. */
function isBuiltInValue(tree: SyntaxTree, start: Node): boolean {
  let node = unwrapped(tree, start);
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const type = tree.type(node);
    const binding = type === 'identifier' ? topScopeOf(tree).bindings.get(tree.text(node)) : undefined;
    if (binding?.kind === 'constant') node = unwrapped(tree, binding.value);
    else if (type === 'binary_expression') node = unwrapped(tree, tree.field(node, 'right'));
    else if (type === 'call_expression' || type === 'new_expression') {
      const callee = tree.firstNamed(node);
      const method = tree.text(tree.field(callee, 'property'));
      if (READING_METHOD.test(method) || /^(?:map|flatMap|filter)$/.test(method)) return true;
      const origin = originOf(tree, callee);
      if (origin?.specifier === '' && /^(?:Array|String|Object\.(?:keys|values|entries))\b/.test(origin.path))
        return true;
      if (!BUILT_IN_METHOD.test(method)) return false;
      node = unwrapped(tree, tree.field(callee, 'object'));
    } else if (type === 'member_expression') return /^(?:process|import\.meta)\.env\.\w+$/.test(tree.text(node));
    else return type !== 'object' && LITERAL.test(type);
  }
  return false;
}

/** Follows members, calls and the file's constants down to an import or a global. */
function originOf(tree: SyntaxTree, start: Node): Origin | undefined {
  let path = '';
  let node = unwrapped(tree, start);
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const type = tree.type(node);
    if (type === 'identifier') {
      const binding = topScopeOf(tree).bindings.get(tree.text(node));
      if (!binding) return { specifier: '', path: tree.text(node) + path };
      if (binding.kind === 'other') return undefined;
      if (binding.kind === 'import')
        return { specifier: binding.specifier, path: (binding.name + path).replace(/^\./, '') };
      node = unwrapped(tree, binding.value);
      continue;
    }
    if (type === 'member_expression') path = `.${tree.text(tree.field(node, 'property'))}${path}`;
    else if (type === 'call_expression' || type === 'new_expression') path = `()${path}`;
    else return undefined;
    node = calleeOf(tree, node);
  }
  return undefined;
}

/** What is called, or the object of a member, without its type arguments. */
function calleeOf(tree: SyntaxTree, node: Node): Node {
  const inner = unwrapped(tree, tree.firstNamed(node));
  return tree.type(inner) === 'instantiation_expression' ? unwrapped(tree, tree.firstNamed(inner)) : inner;
}
