// Go's libraries and tools that load and call nothing of a project but what is named or handed to them.
import { words } from '../../graph/framework-rule.ts';
import type { PassiveCalls } from './rule.ts';

/** Each of these paths stands for all that lies below it. */
const ON_GITHUB = `
  spf13 stretchr sirupsen gorilla go-chi gin-gonic gin-contrib labstack gofiber julienschmidt/httprouter valyala/fasthttp
  valyala/fastjson valyala/fasttemplate valyala/bytebufferpool justinas rs go-playground go-logr go-kit go-resty go-redis redis
  gomodule go-sql-driver lib/pq jackc jmoiron mattn glebarez ncruces microsoft/go-mssqldb denisenkom ClickHouse gocql
  Masterminds golang-migrate pressly/goose rubenv/sql-migrate DATA-DOG/go-sqlmock alicebob testcontainers ory/dockertest
  dgraph-io syndtr boltdb cockroachdb/pebble bradfitz patrickmn allegro coocood maypok86 elastic/go-elasticsearch olivere
  meilisearch blevesearch influxdata/influxdb-client-go nats-io segmentio IBM/sarama Shopify/sarama confluentinc twmb rabbitmq
  streadway hibiken robfig go-co-op prometheus getsentry DataDog newrelic opentracing uber grpc-ecosystem
  aws/aws-sdk-go aws/aws-sdk-go-v2 aws/smithy-go aws/aws-lambda-go Azure AzureAD minio aliyun tencentyun qiniu digitalocean
  cloudflare/cloudflare-go googleapis google/uuid google/go-github google/go-querystring google/go-containerregistry
  google/btree google/shlex google/gofuzz google/pprof google/gopacket google/renameio google/generative-ai-go gofrs satori
  oklog bwmarrin matoous sony golang-jwt dgrijalva lestrrat-go go-jose coreos go-webauthn pquerna markbates/goth go-ldap
  casbin ProtonMail caddyserver/certmagic go-acme miekg quic-go pion coder/websocket gobwas golang/glog golang/mock
  golang/snappy golang/groupcache golang/freetype hashicorp/go-multierror hashicorp/golang-lru hashicorp/go-version
  hashicorp/go-retryablehttp hashicorp/go-cleanhttp hashicorp/go-hclog hashicorp/hcl hashicorp/vault/api hashicorp/consul/api
  mitchellh go-viper BurntSushi pelletier goccy ghodss json-iterator bytedance/sonic tidwall buger itchyny mailru fxamacker
  ugorji joho caarlos0 knadh ilyakaznacheev adrg alecthomas/chroma alecthomas/kingpin alecthomas/units alexflint
  charmbracelet muesli fatih gdamore rivo jroimartin nsf olekukonko jedib0t schollz cheggaaa vbauerster briandowns manifoldco
  AlecAivazis chzyer peterh pterm gookit logrusorgru lucasb-eyer atotto creack junegunn lmittmann natefinch pkg davecgh kr
  pmezard sergi dustin samber/lo samber/mo thoas elliotchance deckarep emirpasic jinzhu/copier jinzhu/now jinzhu/inflection
  imdario shopspring cenkalti avast sourcegraph panjf2000 fsnotify bmatcuk otiai10 klauspost andybalholm pierrec ulikunitz
  mholt cespare zeebo yuin/goldmark russross gomarkdown microcosm-cc PuerkitoBio antchfx gocolly chromedp go-rod tdewolff
  mmcdole gosimple iancoleman gertd nicksnyder disintegration nfnt fogleman skip2 boombuler h2non gabriel-vasile xuri
  jung-kurt gocarina go-git docker moby opencontainers shirou vishvananda godbus zalando/go-keyring kardianos blang
  asaskevich xeipuuv santhosh-tekuri getkin go-openapi swaggo mssola oschwald wneessen jordan-wright emersion sendgrid
  slack-go go-telegram-bot-api stripe twilio sashabaranov openai anthropics onsi smartystreets matryer frankban jarcoal
  brianvoe go-faker sebdah securego kisielk client9 goreleaser air-verse cosmtrek vektra/mockery maxbrunsfeld
  dmarkham abice jstemmer go-delve vektah/dataloaden mark3labs/mcp-go modelcontextprotocol libdns smallstep pires go-task/task golangci/golangci-lint eclipse/paho.mqtt.golang`;

const ELSEWHERE = `
  golang.org/x/{arch,crypto,exp,image,lint,mod,net,oauth2,perf,sync,sys,term,text,time,tools,vuln} google.golang.org/api
  google.golang.org/genproto cloud.google.com/go firebase.google.com/go go.uber.org/{atomic,automaxprocs,goleak,mock,ratelimit}
  go.opentelemetry.io go.opencensus.io go.etcd.io go.mongodb.org go.yaml.in gopkg.in/{yaml,ini,gomail,mail,check}.*
  gopkg.in/natefinch sigs.k8s.io/yaml k8s.io/{api,client-go,klog,utils} modernc.org gonum.org gotest.tools honnef.co mvdan.cc
  dario.cat filippo.io nhooyr.io connectrpc.com gocloud.dev rsc.io howett.net`;

const PROGRAMS = `
  goimports gofumpt golines gci golint golangci-lint staticcheck revive errcheck gosec govulncheck gocyclo gocritic ineffassign
  misspell deadcode unparam nilaway modernize fieldalignment gopls godoc pkgsite dlv gotestsum go-junit-report gocov gocov-xml
  gocover-cobertura goveralls benchstat richgo tparse ginkgo goreleaser gox xgo ko garble air reflex gow modd go-licenses
  addlicense stringer enumer go-enum mockgen mockery moq counterfeiter go-bindata statik rsrc goversioninfo go-winres swag
  protoc protoc-gen-* buf grpcurl oapi-codegen xx-{go,apk,apt,apt-get,info,verify} dep glide govendor xcaddy gomodifytags gotests godepgraph go-mod-outdated nancy dataloaden migrate goose dbmate`;

const CONFIGS = `
  .golangci.* .mockery.y{,a}ml buf{,.gen,.work}.yaml .ko.yaml {,.}revive.toml .testcoverage.yml .licenses.* air.toml`;

export const PLAIN_LOADERS: readonly string[] = [
  ...words(ON_GITHUB).map((it) => `github.com/${it}`),
  ...words(`${ELSEWHERE} ${PROGRAMS} ${CONFIGS}`),
];

const passive = (packages: string, calls: string): PassiveCalls => ({ packages: words(packages), calls: words(calls) });

/** These compare, print, encode or store what they are given. Their other functions may take a hook or a writer. */
export const PASSIVE_CALLS: readonly PassiveCalls[] = [
  passive(
    `github.com/stretchr/testify/assert github.com/stretchr/testify/require gotest.tools/assert gotest.tools/v3/assert
     github.com/matryer/is github.com/frankban/quicktest`,
    '{,Not}{Equal,Nil,Empty,Zero,Same,Contains}* DeepEqual* Len ElementsMatch Exactly IsType {,No}Error* Assert Check',
  ),
  passive(
    `go.uber.org/zap github.com/sirupsen/logrus github.com/rs/zerolog k8s.io/klog github.com/golang/glog
     github.com/charmbracelet/log github.com/davecgh/go-spew github.com/kr/pretty`,
    '{Trace,Debug,Info,Warn,Warning,Error,Fatal,Panic,Print,Sprint,Msg}{,f,ln,w} With{,Field,Error} Any Interface {,S}{D,d}ump',
  ),
  passive(
    'github.com/pkg/errors golang.org/x/xerrors go.uber.org/multierr github.com/hashicorp/go-multierror',
    'Wrap* With* Errorf Append Combine Is As',
  ),
  passive(
    `gopkg.in/yaml.v2 gopkg.in/yaml.v3 go.yaml.in/yaml sigs.k8s.io/yaml github.com/ghodss/yaml github.com/goccy/go-yaml
     github.com/goccy/go-json github.com/json-iterator/go github.com/bytedance/sonic github.com/BurntSushi/toml
     github.com/pelletier/go-toml github.com/spf13/viper`,
    'Marshal* Unmarshal* Encode Decode DecodeFile',
  ),
  passive('github.com/jmoiron/sqlx', '{Get,Select,Exec,NamedExec}{,Context} {,Struct}Scan'),
  passive('github.com/samber/lo golang.org/x/exp/slices golang.org/x/exp/maps', '*'),
];
