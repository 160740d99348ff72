// What Python and its standard library use without the code naming it.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere, base } from './patterns.ts';

const COLLECTION_METHODS = `add append clear copy count difference* discard extend fromkeys get index insert intersection*
  is{disjoint,subset,superset} items keys pop* remove reverse setdefault sort symmetric_* union update values`;

export const standardLibrary: FrameworkRule = {
  name: 'Python',
  runFiles: ['setup.py', ...anywhere('__main__.py sitecustomize.py usercustomize.py')],
  callbacks: [
    // Streams and import hooks are protocols without a base class.
    {
      kinds: ['method'],
      names: words(`readline readlines readinto writelines fileno isatty readable writable seekable
        find_spec find_module create_module exec_module load_module invalidate_caches`),
    },
    { kinds: ['class'], names: words('Meta Config Media Params'), holder: {} },
    { names: words('with_traceback add_note'), kinds: ['method'] },
    { holder: { kinds: ['enum'] }, names: words('name value') },
  ],
  inertDecorators: words(`property setter getter deleter cached_property staticmethod classmethod abstract* overload
    override final dataclass total_ordering runtime_checkable unique cache lru_cache wraps contextmanager
    asynccontextmanager singledispatch singledispatchmethod deprecated no_type_check define frozen`),
  inertBases: words(`Exception BaseException {Value,Type,Key,Index,Lookup,Runtime,OS,IO,Attribute,Import,Assertion}Error
    {NotImplemented,Timeout,Connection,Permission,FileNotFound,Arithmetic}Error Warning {User,Deprecation,Runtime}Warning
    Enum IntEnum StrEnum Flag IntFlag NamedTuple TypedDict namedtuple str int float bytes tuple`),
  plainBases:
    words(`dict list set frozenset type Dict List OrderedDict defaultdict User{Dict,List,String} Thread Process
    {,Mutable}{Mapping,Sequence,Set} {,Async}{Iterable,Iterator} Node{Visitor,Transformer} JSON{En,De}coder Formatter
    Filter Handler StreamHandler HTMLParser *HTTPRequestHandler ArgumentParser Action Cmd`),
  knownBases: [
    base('', 'list dict set frozenset', COLLECTION_METHODS),
    base(
      'threading multiprocessing',
      'Thread Process Timer',
      'run start join cancel close kill terminate is_alive name daemon _bootstrap* _stop _Popen',
    ),
    base('logging', 'Logger', 'debug info warn* error exception critical fatal log _log handle filter +([a-z])[A-Z]*'),
    base('json', 'JSON{En,De}coder', 'default {,iter}encode {,raw_}decode'),
    base(
      'typing collections',
      'List Dict Set deque {Ordered,User}Dict defaultdict UserList {,Mutable}{Mapping,Sequence,Set}',
      `${COLLECTION_METHODS} move_to_end _from_iterable _hash {append,extend}left rotate`,
    ),
  ],
};

export const xmlRpc: FrameworkRule = {
  name: "Python's XML-RPC server",
  enabledBy: { packages: ['xmlrpc.server'] },
  callbacks: [{ kinds: ['method'], names: words('_dispatch _listMethods _methodHelp _get_method_argstring') }],
};
