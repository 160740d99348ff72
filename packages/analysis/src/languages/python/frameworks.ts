// What Python's standard library, frameworks and tools use without the code naming it.
import { globMatcher } from '../../repository/globs.ts';
import type { FrameworkRule } from '../framework-rule.ts';

const words = (text: string) => text.trim().split(/\s+/);
const packages = (text: string) => ({ packages: words(text).flatMap((name) => [name, `${name}.*`]) });
const anywhere = (text: string) => words(text).map((glob) => `**/${glob}`);

const SETTING = '[A-Z]*([A-Z0-9_])';
const SETTINGS_FILES = anywhere('*settings*.py settings/**/*.py');

const STANDARD_LIBRARY: FrameworkRule = {
  name: 'Python',
  runFiles: anywhere('__main__.py sitecustomize.py usercustomize.py'),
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
};

const TOOLS: FrameworkRule = {
  name: 'a build or deployment tool',
  entryFiles: anywhere(`noxfile.py toxfile.py fabfile.py dodo.py locustfile.py hatch_build.py pdm_build.py conanfile.py
    gunicorn*.py pelicanconf.py publishconf.py {jupyter,ipython}*_config.py hook-*.py .*.py`),
  runFiles: ['setup.py', 'manage.py'],
  entries: [
    { names: ['lambda_handler'] },
    { files: anywhere('{wsgi,asgi,*_wsgi}.py'), names: words('application app') },
    { files: anywhere('{api,lambda*,functions}/**/*.py {handler,lambda*,index}.py'), names: ['handler'] },
  ],
};

/** Whether an outside base is known to ask for no method whose name starts with an underscore, as a rule. */
export function hasOnlyPublicHooks(base: string): boolean {
  return isFamiliarBase(base) && base !== 'ArgumentParser';
}

export const FRAMEWORKS: readonly FrameworkRule[] = [
  STANDARD_LIBRARY,
  TOOLS,
  {
    name: 'Django',
    enabledBy: packages('django Django'),
    runFiles: anywhere('{models,admin,apps,urls,checks}.py {models,admin}/__init__.py templatetags/*.py'),
    entries: [
      { files: [...SETTINGS_FILES, '**/formats.py'], kinds: ['variable'], names: [SETTING] },
      { kinds: ['variable'], names: words('urlpatterns app_name default_app_config') },
      { names: ['handler{400,403,404,500}'] },
      { files: anywhere('management/commands/*.py'), names: ['Command'] },
      { files: anywhere('templatetags/**/*.py'), names: ['register'] },
      { files: anywhere('base.py'), names: ['DatabaseWrapper'] },
      { names: ['SessionStore'] },
    ],
    callbacks: [
      {
        kinds: ['method'],
        names: words(`process_{request,view,exception,response,template_response} db_for_{read,write} deconstruct
          allow_{relation,migrate} has_{,object_}permission to_{python,url} resolve_expression as_sql`),
      },
    ],
    inertDecorators: words(`{login,permission,staff_member}_required user_passes_test csrf_{exempt,protect} atomic
      require_{GET,POST,safe,http_methods} never_cache cache_{page,control} method_decorator api_view deconstructible`),
    inertBases: words('{Text,Integer}Choices'),
    plainBases: words(`{,Model}Form {,Model,HyperlinkedModel}Serializer {,ReadOnlyModel,Model,Generic}ViewSet *APIView
      {,Template,List,Detail,Create,Update,Delete,Form,Redirect}View {Login,Permission}RequiredMixin BasePermission
      Manager QuerySet {Tabular,Stacked}Inline MiddlewareMixin`),
  },
  {
    name: 'Flask',
    enabledBy: packages('flask Flask quart'),
    entries: [
      { kinds: ['function', 'variable'], names: words('app application create_app make_app') },
      { files: [...SETTINGS_FILES, ...anywhere('*config*.py config/*.py')], kinds: ['variable'], names: [SETTING] },
      // One of them is picked by a name in the environment.
      { files: anywhere('{config,settings}.py config/*.py'), kinds: ['class'], names: ['*Config'] },
    ],
    callbacks: [{ kinds: ['method'], names: words('is_authenticated is_active is_anonymous get_id') }],
    inertDecorators: words('login_required'),
    plainBases: words('FlaskForm MethodView'),
  },
  {
    name: 'FastAPI',
    enabledBy: packages('fastapi starlette litestar sanic'),
    entries: [{ kinds: ['function', 'variable'], names: words('app application create_app') }],
    plainBases: words('BaseHTTPMiddleware HTTPException'),
  },
  {
    name: 'Celery',
    enabledBy: packages('celery'),
    entryFiles: anywhere('celeryconfig.py'),
    runFiles: anywhere('tasks.py tasks/__init__.py'),
    entries: [{ files: anywhere('{*celery*,tasks,worker}.py'), kinds: ['variable'], names: words('app celery*') }],
  },
  {
    name: 'click or typer',
    enabledBy: packages('click typer'),
    entries: [{ decorators: words('command group callback result_callback') }],
    plainBases: words('ParamType'),
  },
  {
    name: 'pydantic',
    enabledBy: packages('pydantic pydantic_settings pydantic-settings sqlmodel fastapi'),
    callbacks: [
      { decorators: words('{,root_,field_,model_}validator {field,model}_serializer computed_field') },
      {
        holder: { supertypes: words('BaseModel BaseSettings RootModel') },
        names: words('model_* dict json copy schema construct validate parse_* from_orm *customise_sources _iter'),
      },
    ],
    inertDecorators: words('{,root_,field_,model_}validator {field,model}_serializer computed_field validate_call'),
    inertBases: words('BaseModel BaseSettings RootModel'),
  },
  {
    name: 'SQLAlchemy',
    enabledBy: packages('sqlalchemy SQLAlchemy flask_sqlalchemy sqlmodel'),
    entries: [{ kinds: ['field', 'method'], names: words('__tablename__ __table__') }],
    callbacks: [{ decorators: words('validates declared_attr directive reconstructor') }],
    inertDecorators: words('validates declared_attr directive reconstructor hybrid_property hybrid_method'),
    plainBases: words('TypeDecorator'),
  },
  {
    name: 'Alembic',
    enabledBy: packages('alembic flask_migrate'),
    runFiles: anywhere('env.py'),
    entries: [
      {
        files: anywhere('{versions,revisions}/**/*.py'),
        names: words('{up,down}grade* revision down_revision branch_labels depends_on'),
      },
    ],
  },
  {
    name: 'Scrapy',
    enabledBy: packages('scrapy Scrapy'),
    entries: [{ files: SETTINGS_FILES, kinds: ['variable'], names: [SETTING] }],
    callbacks: [{ kinds: ['method'], names: words('from_crawler from_settings process_* {open,close}_spider') }],
  },
  {
    name: 'Sphinx',
    entryFiles: anywhere('{doc,docs,documentation,sphinx}/**/conf.py'),
    entries: [{ files: anywhere('{doc,docs}/**/*.py'), kinds: ['function'], names: ['setup'] }],
  },
  {
    name: 'MkDocs',
    enabledBy: { files: ['mkdocs.y{,a}ml'] },
    entries: [
      { kinds: ['function'], names: words('on_{page,post,pre}_* on_{config,files,nav,env,startup} define_env') },
    ],
  },
  {
    name: 'Airflow',
    enabledBy: packages('airflow apache-airflow'),
    runFiles: anywhere('dags/**/*.py'),
    entries: [{ files: anywhere('dags/**/*.py'), kinds: ['variable'] }],
  },
  {
    name: 'zope.interface',
    enabledBy: packages('zope.interface'),
    callbacks: [{ holder: { decorators: words('implementer provider') } }],
  },
  { name: 'RestrictedPython', enabledBy: packages('RestrictedPython'), callbacks: [{ names: ['_call_print'] }] },
  { name: 'Pyramid', enabledBy: packages('pyramid'), entries: [{ names: ['includeme'] }] },
  { name: 'behave', enabledBy: packages('behave'), entryFiles: anywhere('environment.py') },
  { name: 'asv', enabledBy: { files: ['asv.conf.json'] }, entryFiles: anywhere('benchmarks/**/*.py') },
  {
    name: 'PLY',
    enabledBy: packages('ply'),
    callbacks: [{ names: words('t_* p_* tokens literals states precedence start') }],
  },
  {
    name: 'Home Assistant',
    enabledBy: packages('homeassistant'),
    entryFiles: anywhere('custom_components/**/*.py'),
  },
  { name: 'Azure Functions', enabledBy: { files: ['function.json'] }, entries: [{ names: ['main'] }] },
];

const isFamiliarBase = globMatcher([
  ...words('*TestCase Model BaseCommand ModelAdmin DeclarativeBase SQLModel'),
  ...FRAMEWORKS.flatMap(({ inertBases = [], plainBases = [] }) => [...inertBases, ...plainBases]),
]);
