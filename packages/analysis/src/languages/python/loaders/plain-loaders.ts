// Packages and tools that load and call nothing of a project but what is named or handed to them.
import { words } from '../../../graph/framework-rule.ts';

/** By import name, in lower case with underscores. A distribution is listed too where its name does not give that. */
const LIBRARIES = {
  language: `typing_extensions typing_inspect typing_inspection mypy_extensions annotated_types six future past attr
    attrs cattr cattrs dataclasses_json dacite dataclass_wizard msgspec mashumaro typeguard beartype deprecated
    deprecation wrapt decorator more_itertools toolz cytoolz funcy boltons pydash returns sortedcontainers bidict
    frozendict frozenlist immutables multidict ordered_set orderedmultidict munch box addict easydict dotmap aenum
    enum34 strenum cached_property propcache lazy_object_proxy exceptiongroup backports backports_*
    importlib_{metadata,resources} zipp pkg_resources packaging semver semantic_version awesomeversion distro
    platformdirs appdirs xdg pyrsistent rpds jaraco jaraco_* overrides eval_type_backport pathlib2 contextlib2
    funcsigs configparser glom deepdiff dictdiffer deepmerge mergedeep natsort blinker pyee pydispatch pubsub
    tenacity backoff retry retrying stamina ratelimit limits pyrate_limiter aiolimiter cachetools diskcache dogpile
    dogpile_cache cachelib aiocache async_lru filelock portalocker fasteners lockfile atomicwrites send2trash
    pathspec pathvalidate wcmatch bracex watchdog watchfiles inotify schedule apscheduler croniter cronsim crontab
    cron_descriptor oncalendar immutabledict orderly_set makefun methodtools wirerope multipledispatch async_property
    async_generator aioitertools asyncer aiomultiprocess multiprocess pathos mpire tblib toposort anytree
    intervaltree pygtrie rtree pyroaring expiringdict lru cachebox cachecontrol hishel pybreaker circuitbreaker dpath
    simpleeval asteval result reactivex rx typedload jaxtyping monotonic python_utils transaction zope_event upath
    universal_pathlib cloudpathlib entrypoints incremental constantly dataclasses typing asyncio argparse pathlib
    ipaddress datetime`,
  system: `psutil setproctitle sh plumbum pexpect ptyprocess shellingham cffi pycparser greenlet gevent eventlet
    anyio trio sniffio outcome uvloop async_timeout nest_asyncio aiofiles aiosignal aiohappyeyeballs asgiref win32*
    pywin32* pywintypes pythoncom winerror comtypes wmi objc pyobjc* appkit foundation cocoa quartz dbus jeepney
    secretstorage keyring pyperclip pynput pyautogui keyboard mouse mss screeninfo plyer serial usb pyudev evdev
    smbus smbus2 spidev rpi gpiozero netifaces ifaddr netaddr zeroconf cpuinfo gputil pynvml nvidia_* docker
    kubernetes git gitdb smmap dulwich pygit2 paramiko asyncssh scp sshtunnel magic filetype puremagic py7zr rarfile
    lz4 zstandard brotli brotlicffi snappy systemd sdnotify daemon darkdetect xlib aiofile python_on_whales
    kubernetes_asyncio libtmux pysftp smbprotocol winrm pefile elftools pyelftools pyzipper pyzstd zstd cramjam
    blosc2 zopfli binaryornot can pymodbus bleak pystray pygetwindow pymsgbox easygui winpty pyreadline3 yara jpype
    py4j`,
  formats: `yaml ruamel ruamel_yaml_clib toml tomli tomli_w tomlkit json5 orjson ujson simplejson rapidjson ijson
    jiter jsonlines json_repair jsonpickle jsonpatch jsonpointer jsonpath_ng jmespath jsonref jsonschema
    jsonschema_specifications referencing fastjsonschema cerberus voluptuous schema colander validators
    email_validator msgpack cbor2 bson avro fastavro protobuf proto proto_plus flatbuffers lxml lxml_html_clean
    defusedxml xmltodict xmlschema bs4 soupsieve html5lib webencodings cssselect parsel w3lib pyquery selectolax
    html2text markdownify bleach nh3 tinycss2 cssutils premailer readability trafilatura extruct feedparser feedgen
    markdown markdown2 markdown_it mdit_py_plugins mdurl linkify_it uc_micro mistune mistletoe commonmark cmarkgfm
    pymdownx pymdown_extensions frontmatter docutils pygments jinja2 markupsafe mako chevron pystache openpyxl
    et_xmlfile xlrd xlwt xlsxwriter odf tablib docx docx2txt pptx pypdf pypdf2 pdfminer pdfplumber pdf2image
    pypdfium2 fitz pymupdf pikepdf reportlab fpdf fpdf2 weasyprint pdfkit xhtml2pdf ebooklib icalendar ics vobject
    dotenv decouple environs configobj configargparse dill cloudpickle sqlparse sqlglot pyparsing parse construct
    bitstring bitarray strictyaml pyaml hjson pyhocon hcl2 javaproperties configupdater jq jsondiff genson
    json_merge_patch openapi_{spec,schema}_validator thrift fastparquet unicodecsv pyxlsb olefile msoffcrypto mammoth
    striprtf pypandoc markitdown docling pymupdf4llm pyhanko pydyf pyphen svglib cssselect2 marko htmldate justext
    newspaper recipe_scrapers elementpath rdflib geojson unidiff diff_match_patch jsbeautifier pylatexenc lark
    parsimonious antlr4 tree_sitter tree_sitter_* libcst astor astunparse gast docstring_parser junitparser junit_xml
    sqlfmt sql_metadata`,
  text: `regex chardet cchardet charset_normalizer idna unidecode text_unidecode anyascii slugify ftfy emoji inflect
    inflection humanize humanfriendly humps stringcase num2words rapidfuzz fuzzywuzzy thefuzz levenshtein jellyfish
    wcwidth babel polib langdetect langcodes pycountry iso639 iso3166 phonenumbers tldextract user_agents ua_parser
    fake_useragent nltk jieba pypinyin textblob dateutil pytz tzdata tzlocal arrow pendulum dateparser parsedatetime
    isodate iso8601 aniso8601 ciso8601 pytimeparse holidays astral ephem shortuuid ulid nanoid uuid6 hashids sqids
    xxhash mmh3 base58 pint webcolors coolname bidi arabic_reshaper stdnum usaddress timezonefinder convertdate
    whenever isoduration pyrfc3339 durationpy uuid7 uuid_utils fastuuid blake3 crc32c crcmod pybase64 ahocorasick
    rank_bm25 datasketch re2 tld url_normalize uritools fqdn opencc deep_translator googletrans`,
  terminal: `rich colorama termcolor colorlog coloredlogs tqdm alive_progress progressbar progressbar2 halo yaspin
    tabulate prettytable texttable terminaltables pyfiglet prompt_toolkit questionary inquirer inquirerpy blessed
    readchar docopt argcomplete click_{didyoumean,plugins,repl,default_group,option_group} loguru structlog logzero
    pythonjsonlogger json_logger icecream sentry_sdk raven rollbar bugsnag prometheus_client statsd datadog ddtrace
    newrelic opentelemetry opentelemetry_* logfire posthog rich_argparse rich_toolkit shtab ansicolors colored
    colorful logbook watchtower opencensus opencensus_* pympler inputimeout pick art`,
  network: `requests requests_* urllib3 certifi httpx httpcore httplib2 h11 h2 hpack hyperframe httptools aiohttp
    aiohttp_{cors,retry,socks} aiodns pycares yarl furl uritemplate rfc3986 rfc3339_validator pycurl curl_cffi
    cloudscraper socks pysocks socksio websocket websockets wsproto simple_websocket socketio engineio multipart
    python_multipart dns grpc grpcio_* grpc_tools zmq paho pika aio_pika amqp kombu billiard vine kafka aiokafka
    confluent_kafka nats ldap ldap3 imapclient aiosmtplib aiosmtpd emails yagmail selenium webdriver_manager
    undetected_chromedriver playwright pyppeteer geoip2 maxminddb geopy gql graphql graphql_core zeep scapy apprise
    yt_dlp youtube_dl pytube httpx_{sse,ws} sseclient trio_websocket grpclib aiormq pamqp hyperlink webob
    aws_requests_auth patchright primp python_http_client aiortc kazoo duckduckgo_search ddgs a2wsgi`,
  security: `cryptography crypto cryptodome nacl openssl bcrypt argon2 argon2_cffi* passlib pwdlib jwt jose jwcrypto
    joserfc itsdangerous oauthlib oauth2client authlib msal msal_extensions pyotp fido2 webauthn rsa ecdsa pyasn1
    pyasn1_modules asn1crypto gnupg hvac service_identity truststore zxcvbn social_core xmlsec oscrypto pgpy gssapi
    spnego pyspnego scramp adal keycloak auth0 onelogin eth_* hexbytes`,
  databases: `psycopg psycopg2 psycopg_* asyncpg pg8000 pgvector pymysql mysql mysqldb aiomysql asyncmy mariadb
    pyodbc pymssql oracledb cx_oracle aiosqlite apsw duckdb databases dataset peewee playhouse pymongo gridfs motor
    mongoengine redis aioredis hiredis valkey pymemcache memcache pylibmc elasticsearch elasticsearch_dsl
    elastic_transport opensearchpy cassandra neo4j influxdb influxdb_client clickhouse_* snowflake
    snowflake_connector trino tinydb lmdb whoosh meilisearch chromadb qdrant_client pinecone weaviate pymilvus faiss
    lancedb redshift_connector pyathena pyhive impala teradatasql vertica_python jaydebeapi databricks
    databricks_{sdk,sql_connector} arango gremlin_python pynamodb pyiceberg deltalake db_dtypes pandas_gbq`,
  services: `boto boto3 botocore s3transfer aioboto3 aiobotocore awscli mypy_boto3_* s3fs gcsfs fsspec smart_open
    minio
    google_{cloud,cloud_*,auth,auth_*,oauth2,api,api_core,protobuf,rpc,genai,generativeai,resumable_media,crc32c}
    googleapiclient googleapis_common_protos gspread firebase_admin
    azure_{core,common,identity,storage*,keyvault*,mgmt*,cosmos,ai*,search*} stripe twilio sendgrid resend slack_sdk
    github gitlab jira atlassian notion_client tweepy praw spotipy dropbox cloudinary supabase openai anthropic
    cohere mistralai groq ollama litellm tiktoken replicate tavily yfinance ccxt web3 langchain langchain_* langsmith
    llama_index llama_index_* huggingface_hub hf_xet wandb awswrangler awscrt adlfs oss2 oci msrest msrestazure
    msgraph office365 azure_{servicebus,eventhub,eventgrid,monitor*,data*,kusto*,cognitiveservices*,communication*}
    google_{ads,analytics*,ai*} gcloud gcloud_aio_* pydata_google_auth vertexai simple_salesforce looker_sdk
    tableauserverclient asana zenpy jenkins github3 ghapi cloudflare mixpanel amplitude ldclient pymsteams slack
    slackclient discord_webhook postgrest storage3 gotrue realtime svix elevenlabs together instructor langfuse
    firecrawl exa_py wikipedia wikipediaapi arxiv youtube_transcript_api plexapi musicbrainzngs binance alpaca
    dashscope zhipuai`,
  science: `numpy scipy pandas polars pyarrow narwhals xarray dask numba llvmlite numexpr sympy mpmath statsmodels
    patsy sklearn skimage joblib threadpoolctl xgboost lightgbm catboost optuna shap umap imblearn networkx igraph
    graphviz pydot h5py tables netcdf4 zarr shapely geopandas pyproj fiona rasterio folium matplotlib mpl_toolkits
    pylab matplotlib_inline contourpy cycler fonttools kiwisolver seaborn plotly kaleido altair pydeck wordcloud
    torch torchvision torchaudio torchmetrics triton tensorflow tensorboard tensorboardx keras jax jaxlib flax optax
    einops timm transformers tokenizers sentencepiece sentence_transformers safetensors datasets accelerate peft
    diffusers bitsandbytes onnx onnxruntime spacy gensim omegaconf absl albumentations pycocotools gym gymnasium
    astropy bio rdkit pyspark distributed bottleneck pywt pywavelets numcodecs h5netcdf pyogrio osgeo gdal h3
    geographiclib cartopy osmnx rustworkx trimesh open3d pulp ortools cvxpy prophet lifetimes numpy_financial ta
    talib pandas_ta pandera autograd opt_einsum ml_dtypes tf_keras lightning pytorch_lightning lightning_utilities
    evaluate trl xformers flash_attn ctranslate2 gguf llama_cpp fastembed open_clip kornia ultralytics supervision
    mediapipe dlib face_recognition insightface thinc srsly catalogue wasabi blis cymem preshed murmurhash confection
    hdbscan pooch pyvis plotnine`,
  media: `pil pillow_heif cv2 imageio imageio_ffmpeg tifffile wand cairo cairosvg piexif exifread imagehash qrcode
    segno barcode pyzbar pytesseract easyocr av ffmpeg moviepy pydub mutagen librosa soundfile sounddevice pyaudio
    pyttsx3 gtts speech_recognition speechrecognition whisper vlc pygame pygame_ce opengl png pypng rawpy pillow_avif
    pi_heif cairocffi freetype ffmpy ffpyplayer audioread soxr webrtcvad pyannote faster_whisper vosk edge_tts
    paddleocr rembg mido pysrt srt pysubs2 pymediainfo`,
  testing: `mock freezegun time_machine faker factory model_bakery polyfactory hypothesis responses respx
    aioresponses httpretty vcr vcrpy moto fakeredis mongomock pyfakefs testcontainers testfixtures parameterized ddt
    hamcrest assertpy syrupy dirty_equals inline_snapshot flaky webtest iniconfig execnet py asynctest asgi_lifespan
    allure allure_* xmlrunner unittest_xml_reporting testtools`,
  python2: `stringio cstringio cpickle urllib2 urlparse httplib htmlparser htmlentitydefs queue socketserver basehttpserver
    simplehttpserver cookielib xmlrpclib __builtin__ thread`,
  // What the tools below, and interactive shells, bring with them.
  support: `astroid mccabe pyflakes pycodestyle cfgv identify nodeenv distlib pyproject_hooks pyproject_api traitlets
    ipykernel ipywidgets widgetsnbextension nbformat nbconvert nbclient comm jedi parso asttokens executing pure_eval
    stack_data backcall pickleshare appnope alabaster imagesize snowballstemmer annotated_doc trove_classifiers
    editables installer pkginfo cleo crashtest resolvelib readme_renderer pandocfilters terminado ipython_*
    ghp_import pyyaml_env_tag paginate backrefs griffe stevedore librt pytokens altgraph`,
};

/** Programs, sections of manifests and distributions, with hyphens or underscores. */
const TOOLS = {
  standardModules: 'compileall ensurepip http json py_compile site venv zipfile',
  packaging: `python python[23]* pypy* pip pip[23]* pipx pipenv pip{-,_}{tools,compile,sync,audit,licenses}
    pipdeptree uv uvx uv_build poetry poetry{-,_}* rye pixi conda mamba micromamba pyenv virtualenv setuptools
    setuptools{-,_}* distutils wheel build twine flit flit_core hatch_* maturin scikit{-,_}build* meson meson_python
    cython pybind11 cibuildwheel auditwheel delocate check{-,_}{manifest,wheel_contents} versioneer versioningit
    dunamai bump{,2}version bump{-,_}my{-,_}version bumpver tbump towncrier scriv commitizen cz semantic{-,_}release
    nuitka cx_freeze py2exe py2app pex shiv pybabel supervisor{,d,ctl} honcho poe poethepoet taskipy task activate
    .pythonrc deactivate cmake ninja nanobind uv_dynamic_versioning`,
  checks: `black isort ruff flake8 flake8{-,_}* pep8 pep8_naming autopep8 autoflake yapf pyupgrade docformatter pydocstyle pydoclint
    pylint pylint{-,_}* pylama prospector bandit safety semgrep vulture radon xenon deptry interrogate codespell typos yamllint
    gha-update gha_update pip-compile-multi pur pinact
    mypy mypy{-,_}* dmypy pyright basedpyright pyrefly pyre ty pytype types{-,_}* *{-,_}stubs pre{-,_}commit pre_commit_* prek djlint
    djhtml sqlfluff mdformat* doc8 nbqa nbstripout import{-,_}linter importlinter lint-imports pycln refurb zizmor rope
    coverage* dennis dennis-cmd *lint *lint{-,_}* coveralls codecov diff{-,_}cover unittest doctest pdb ipdb pudb debugpy py{-,_}spy pyinstrument line_profiler
    memory_profiler memray snakeviz pdoc pdoc3`,
  setupSections: `metadata options aliases bdist_* sdist egg_info build_* install easy_install upload* files pbr
    {extract,init,update,compile}_{messages,catalog}`,
  files: `pyproject.toml setup.cfg tox.ini {,.}mypy.ini {,.}ruff.toml .pylintrc pylintrc.toml .coveragerc .isort.cfg .pydocstyle*
    pyrightconfig.json {uv,poetry,pdm,hatch,pixi,ty,towncrier}.toml environment*.y{,a}ml babel.cfg {,.}bandit.y{,a}ml
    supervisord.ini logging.{ini,json,yml,yaml} .pypirc`,
};

/** Import names that have capitals, as the code writes them. */
const CAPITALISED = 'PIL Crypto Cryptodome OpenSSL MySQLdb Levenshtein PyPDF2';

export const PLAIN_LOADERS = words([...Object.values(LIBRARIES), ...Object.values(TOOLS), CAPITALISED].join(' '));
