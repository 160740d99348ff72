// What Python modules do while they load.

import { memoizeIn } from '../../../base/collections.ts';
import { baseName, folderOf } from '../../../base/paths.ts';
import { NONE } from '../../../base/patterns.ts';
import { sourceOf } from '../../../edit/loading/places.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { livenessOf } from '../../../liveness/liveness.ts';
import { type ModuleLoading, packagePattern, REGISTERS } from '../../contract/loading.ts';
import { isStandardModule } from '../standard-names.ts';
import { dottedName, findBorrowed, prefixesOf } from './submodules.ts';

/** Calling these only makes a value. */
const BUILDERS = packagePattern(
  `__future__ abc collections contextlib copy dataclasses datetime decimal enum fractions functools itertools math
   operator re string struct textwrap types typing typing_extensions os.path attr attrs pydantic marshmallow pytest
   django.db.models django.forms django.utils django.urls rest_framework wtforms`,
);
/** Loading these changes nothing outside themselves, but for the exceptions. */
const INERT = packagePattern(
  `requests httpx aiohttp urllib3 yaml toml tomli orjson ujson numpy pandas scipy sklearn matplotlib PIL click typer rich
   tqdm jinja2 markupsafe werkzeug flask flask_* elasticsearch rq twisted.python w3lib fastapi starlette uvicorn django sqlalchemy sqlmodel alembic
   pydantic_settings celery redis boto3 botocore psycopg psycopg2 asyncpg pymongo jwt jose passlib bcrypt cryptography
   dateutil pytz bs4 lxml packaging dotenv openai anthropic tenacity structlog loguru mock
   PyQt*.QtCore PyQt*.QtGui PyQt*.QtWidgets PySide*.QtCore PySide*.QtGui PySide*.QtWidgets`,
);
const EXCEPTIONS =
  /^(?:this|antigravity|readline|rlcompleter|site|__hello__|__phello__|idlelib)\b|\.(?:__main__|signals|checks)\b|^sklearn\.experimental|^django\.contrib\.\w+\.(?:admin|lookups)/;

const CONSTRUCTORS = /^__(?:init|new|post_init|set_name|del)__$/;

export const loading: ModuleLoading = {
  unit: 'module',
  calls: {
    // `import a.b` binds `a`.
    moduleOf: ({ name, alias, specifier }) => (!name && specifier.startsWith(`${alias}.`) ? alias : specifier),
    makesValue: (name) => BUILDERS.test(name) || /(?:^|\.)(?:APIRouter|mapped_column|Depends|HTTP\w+Auth)$/.test(name),
    ignored: /^super\b/,
    prints: /^(?:print$|pprint\.|sys\.std(?:out|err)\.|logging\.(?:debug|info|warning|error)$|warnings\.warn$)/,
    declaresTests: NONE,
    changesArgument: /^(?:(?:set|del)attr|next)$/,
    changesProcess: /dotenv|^(?:random\.|input$|os\.environ\.(?:setdefault|pop|update)$|sys\.argv\.pop$)/,
    changesSearchPath: /^(?:sys\.path|site\.addsitedir)\b/,
    readsProcess: /^(?:os\.(?:environ|getenv|getcwd|listdir|path\.(?:exists|is))|sys\.argv|open$)/,
    mayFail: /^os\.environ\.\[\]$/,
    exports: /^__all__\b/,
    environment: /^os\.environ\b/,
    constructors: CONSTRUCTORS,
    conversions: [],
    prototype: undefined,
    hasClassFields: true,
    isHoisted: () => false,
    isGetter: ({ program }, symbol) => program.definition(symbol).decorators.some((it) => it.endsWith('property')),
    subclassHooks(graph, type) {
      const isMetaclass = /\((?:type|(?:abc\.)?ABCMeta)\)/.test(sourceOf(graph, type).signature);
      const isHook = (name: string) => name === '__init_subclass__' || (isMetaclass && CONSTRUCTORS.test(name));
      return graph.program.children(type).filter((it) => isHook(graph.program.definition(it).name));
    },
  },
  syntax: {
    onlyImports: /^(?:(?:import|from)\b|if (?:\w+\.)?TYPE_CHECKING:)/,
    mainGuard: /^if\s*\(?\s*__name__\s*==\s*['"]__main__/,
    mentionsMain: /__main__/,
    beyondImports: /^(?!import\b|from\b|[\s#'")])/m,
    partialImport: NONE,
    harmlessCallee: /^(?:super|super\(\)\.__init__|__all__\.\w+)$/,
    pureCallee: /^(?:staticmethod|classmethod|isinstance|issubclass|hasattr|getattr|enumerate|reversed|repr)$/,
    printer: /^print$/,
    global: /^argv$/,
    collection: /^[\s=]*(?:(?:dict|list|set)\(|None\b)/,
    emptyCollection: /^[\s=]*(?:\[\]|\{\}|\w+\((?:list|set|int)?\))[\s;]*$/,
    setsEnvironment:
      /dotenv|read_env|putenv|\benv(?:iron)?(?:(?:\.\w+|\[.*?\])?\s*=[^=]|\.(?:setdefault|update|pop)\()/,
    activeValue: /\b(?:defaultdict|Proxy|iter)\(|^[\s=]*(?:\([^)]*\)?[^)]* for |(?:map|filter|zip)\()/,
    generator: /\byield\b/,
    elementOpener: undefined,
  },
  declarations: undefined,
  searchPath: 'sys.path',
  copiesVariables: true,
  evaluatesTypes: true,
  isLoading: (_graph, { facts }, index) => facts.imports[index]!.kind !== 'type',
  newlyErased: () => [],
  filesLoadedWith: (graph, file, isStar) => companionsOf(graph, file)[isStar ? 'starred' : 'plain'],
  findBorrowed,
  isStandard: isStandardModule,
  libraryOf: (_file, specifier) => specifier.split('.')[0]!,
  outsideEffects(_graph, { path, facts }, index) {
    const binding = facts.imports[index]!;
    const dotted = dottedName(binding);
    if ((isStandardModule(dotted) || BUILDERS.test(dotted) || INERT.test(dotted)) && !EXCEPTIONS.test(dotted))
      return [];
    const scope = dotted.startsWith('.') ? `${folderOf(path)} ` : '';
    // A name in lower case may be a submodule.
    return prefixesOf(/^[a-z]/.test(binding.name) ? dotted : binding.specifier).map((it) => scope + it);
  },
  effectOfImport: () => undefined,
  isProgram: (text) => text.includes('__main__'),
  effectsOfComponent: () => undefined,
  addedReads: () => [],
  registersItself(graph, symbol) {
    const reason = livenessOf(graph).roots.tiers.entry.get(symbol) ?? '';
    return REGISTERS.test(reason) || reason.includes('__subclasses__');
  },
  isKnownToBase(graph, symbol) {
    const { callbacks, tiers } = livenessOf(graph).roots;
    return /regist|subclass/.test(tiers.entry.get(symbol) ?? '') || callbacks.has(symbol);
  },
};

/** The packages above a module load before it, and a star loads what `__all__` lists after it. */
const companionsOf = memoizeIn((graph: Graph, file: SourceFile) => {
  const others = graph.evaluator.resolverOf(file).alsoLoads!(file);
  const parents = others.filter(
    (it) => baseName(it.path) === '__init__.py' && it.path.split('/').length <= file.path.split('/').length,
  );
  const plain = [...parents.toReversed(), file];
  return { plain, starred: [...plain, ...others.filter((it) => !parents.includes(it))] };
});
