// Which distribution provides a module.
import type { Import } from '@reforge/parser/internal';
import { globMatcher } from '../../../base/globs.ts';
import { words } from '../../../graph/framework-rule.ts';
import { importNamesOf } from '../import-names.ts';

/** Drivers, servers, back ends, plugins and commands, which do their work without being imported. */
export const isUsedUnseen = globMatcher(
  words(`psycopg* asyncpg pg8000 *mysql* aiosqlite *odbc* *oracle* sqlalchemy-* redis hiredis *memcache* pylibmc gunicorn
   uvicorn hypercorn daphne granian waitress uwsgi gevent eventlet greenlet uvloop httptools websockets h2 brotli*
   zstandard *socks* python-multipart email-validator python-dotenv jinja2 itsdangerous bcrypt argon2* cryptography
   pyopenssl service-identity certifi tzdata pytz pillow lxml html5lib openpyxl xlrd xlsxwriter pyarrow tabulate
   kaleido accelerate sentencepiece protobuf colorama pygments blinker alembic flower watchdog watchfiles supervisor
   setuptools wheel pip build twine tox nox coverage ipython ipykernel jupyter* notebook pre-commit black ruff isort
   mypy pylint flake8* pytest* sphinx* mkdocs* types-* *-stubs *-cli opentelemetry-* nvidia-*`),
);

/** Modules of an installer, of a program that embeds Python, of the system's packages, and of Python 2. */
export const isFromHost = globMatcher(
  words(`_* pip setuptools pkg_resources wheel test bpy bmesh mathutils maya hou nuke unreal sublime* xbmc* gdb lldb ida*
    idc vim uno qgis freecad* gi dbus apt apt_pkg rpm dnf selinux systemd uwsgi* js pyodide* micropip machine micropython
    rospy rclpy *_msgs odoo frappe homeassistant ansible* dbutils pyspark awsglue java javax org com android clr system
    urllib2 urlparse httplib stringio cstringio cpickle cookielib htmlparser basehttpserver simplehttpserver xmlrpclib
    configparser queue tkinter socketserver thread commands exceptions *_pb2 *_pb2_grpc *_rc ui_* local_* *_local`),
);

/** Frameworks, and the modules of their dependencies that their own manuals have users import. */
const BROUGHT = Object.entries({
  'fastapi fastapi-* sqlmodel gradio': 'starlette pydantic anyio',
  starlette: 'anyio',
  fastapi: 'uvicorn jinja2 httpx',
  'pydantic pydantic-* fastapi sqlmodel': 'pydantic pydantic_core typing_extensions annotated_types',
  'pydantic-settings': 'dotenv',
  'openai anthropic mcp fastmcp langchain* llama-index* crewai django-ninja': 'pydantic',
  'flask flask-* quart dash': 'flask werkzeug jinja2 markupsafe itsdangerous click blinker',
  jinja2: 'markupsafe',
  'flask-sqlalchemy sqlmodel alembic flask-migrate sqlalchemy-*': 'sqlalchemy',
  'flask-migrate': 'alembic flask_sqlalchemy',
  'flask-wtf': 'wtforms',
  'flask-babel': 'babel',
  'flask-limiter': 'limits',
  'flask-socketio python-socketio': 'socketio engineio',
  'flask-dance requests-oauthlib': 'oauthlib',
  'django django-* djangorestframework* wagtail channels': 'django asgiref',
  'celery django-celery-*': 'celery kombu billiard',
  'boto3 aioboto3 aiobotocore': 'botocore boto3',
  requests: 'urllib3',
  aiohttp: 'yarl multidict',
  httpx: 'httpcore',
  typer: 'click rich',
  textual: 'rich',
  'motor mongoengine beanie flask-pymongo': 'pymongo bson gridfs motor',
  'pandas scipy scikit-* matplotlib opencv-* torch tensorflow* jax transformers streamlit': 'numpy',
  'streamlit geopandas seaborn': 'pandas',
  seaborn: 'matplotlib',
  'scikit-learn': 'joblib',
  'torchvision qrcode': 'pil',
  'tensorflow*': 'keras',
  'transformers datasets sentence-transformers': 'huggingface_hub tokenizers transformers',
  'langchain* langgraph': 'langchain_core langchain_text_splitters',
  scrapy: 'twisted itemadapter itemloaders parsel w3lib',
  twisted: 'zope',
  'pytest-*': 'pytest',
  pytest: 'pluggy py',
  'sphinx*': 'sphinx docutils',
  'factory-boy': 'faker',
  'grpcio-* google-cloud-*': 'grpc',
  'pyside6 pyside2': 'shiboken6 shiboken2',
  'pyobjc*': 'objc foundation appkit cocoa quartz core* launchservices',
  dash: 'plotly',
}).map(([hosts, modules]) => ({ isHost: globMatcher(words(hosts)), brings: globMatcher(words(modules)) }));

export function isBrought(module: string, declared: readonly string[]): boolean {
  return BROUGHT.some(({ isHost, brings }) => brings(module) && declared.some(isHost));
}

/** Distributions that are so well known that no other would take the names of their modules. */
const BY_MODULE = new Map(
  words(`requests httpx aiohttp urllib3 numpy pandas scipy matplotlib seaborn plotly torch transformers flask django fastapi
    starlette uvicorn pydantic pydantic-settings sqlalchemy alembic celery redis boto3 botocore click typer rich tqdm
    jinja2 markupsafe werkzeug lxml cryptography bcrypt passlib psutil pytz packaging typing-extensions six tenacity
    loguru structlog openai anthropic stripe sentry-sdk pytest freezegun toml tomli orjson openpyxl markdown colorama
    tabulate cachetools chardet certifi asyncpg paramiko pygments arrow pendulum networkx sympy streamlit websockets`)
    .map((it): [string, string] => [it.replaceAll('-', '_'), it])
    .concat(
      words(`yaml=pyyaml pil=pillow bs4=beautifulsoup4 sklearn=scikit-learn dateutil=python-dateutil dotenv=python-dotenv
        jwt=pyjwt cv2=opencv-python rest_framework=djangorestframework psycopg2=psycopg2 attr=attrs`).map(
        (it) => it.split('=') as [string, string],
      ),
    ),
);

export function distributionOf([head]: readonly string[]): string | undefined {
  return BY_MODULE.get(head!);
}

/** In lower case, with the name that is taken, which may be a submodule. */
export function modulePath({ specifier, name }: Import): string[] {
  return `${specifier}.${name}`.toLowerCase().split('.').filter(Boolean);
}

/** Too common in the names of packages to tie one to an import. */
export const COMMON_PARTS = new Set(words('python py django flask api sdk client core lib'));

/** Errs towards yes, unless the module is well known or `isStrict`. `distribution` is a normal name. */
export function mayProvide(distribution: string, parts: readonly string[], isStrict = false): boolean {
  const head = parts[0]!;
  if (importNamesOf(distribution).includes(head) || distribution === distributionOf(parts)) return true;
  const own = distribution.split('-');
  // A stub has only types, and `requests-mock` is no `requests`.
  if (isStrict || distributionOf(parts) || /^types-|-stubs$/.test(distribution)) return false;
  const plain = head.replaceAll('_', '');
  return (
    own.some((it) => it === plain || (it.length > 3 && !COMMON_PARTS.has(it) && plain.includes(it))) ||
    (plain.length > 2 && own.join('').includes(plain))
  );
}
