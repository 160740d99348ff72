// Whether evaluating an initialiser could do anything but produce its value.
import type { Node, SyntaxTree } from '../../syntax/tree.ts';
import type { PythonWalker } from './walker.ts';

const PURE_BUILTIN =
  /^(?:dict|list|set|frozenset|tuple|str|bytes|int|float|bool|object|range|len|min|max|sorted|chr|ord|_|(?:re|struct|math|os\.path|string|datetime|collections|operator)\.\w+|os\.(?:getenv|environ\.get))$/;
const PURE_LIBRARY = new Set(
  `TypeVar ParamSpec TypeVarTuple NewType NamedTuple TypedDict namedtuple defaultdict OrderedDict deque getLogger
   get_logger Path PurePath Decimal Fraction timedelta partial Lock RLock ContextVar MappingProxyType dedent
   gettext_lazy`.split(/\s+/),
);
/** Of strings and paths. Whatever they are called on is judged by itself. */
const PURE_METHODS = new Set('format strip lower upper split splitlines encode resolve absolute'.split(' '));

export function hasEffect({ tree }: PythonWalker, value: Node): boolean {
  return tree.some(
    value,
    (node, type) => type === 'await' || type === 'named_expression' || (type === 'call' && !isPureCall(tree, node)),
    // A lambda's body waits for a call, but its default values do not.
    (node) => tree.fieldName(node) === 'body' && tree.type(tree.parent(node)) === 'lambda',
  );
}

export function isPureCall(tree: SyntaxTree, call: Node): boolean {
  const name = tree.text(tree.type(call + 1) === 'attribute' ? tree.after(call + 1) - 1 : call + 1);
  if (PURE_LIBRARY.has(name) || PURE_BUILTIN.test(tree.text(call + 1))) return true;
  const receiver = tree.type(call + 1) === 'attribute' ? tree.type(call + 2) : '';
  return receiver === 'string' || (receiver === 'call' && PURE_METHODS.has(name));
}
