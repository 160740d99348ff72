// Small modules for one job each.
import { words } from '../../../../graph/framework-rule.ts';

export const SMALL_MODULES = words(`
  p-* is-* @std/* @sindresorhus/{slugify,is,merge-streams} @epic-web/{invariant,remember,cachified,totp,client-hints} @mjackson/* @standard-schema/*
  address ansi-escapes ansi-regex ansi-styles ansi-to-html ansis app-root-path argparse async-lock async-mutex async-retry async-validator atomically await-to-js
  base-64 base64-js blessed camelcase-keys chance chardet chrono-node ci-info classcat cli-highlight cli-spinners clipanion clipboardy clone color-convert colorette
  colorjs.io command-exists command-line-args command-line-usage compare-versions conf configstore content-disposition content-type convict cookies
  crc-32 cronstrue csv-writer csvtojson culori currency.js dateformat debounce decamelize dedent deep-equal deep-object-diff deepmerge-ts del delay dlv istanbul-lib-* dequal
  diff-match-patch dinero.js dot-prop email-validator emittery emoji-regex entities env-paths env-var escape-html escape-string-regexp escodegen esprima
  estree-walker eta eventemitter2 exponential-backoff exsolve extend extract-zip fast-csv fast-diff fast-equals fast-json-patch fast-json-stable-stringify
  fast-safe-stringify fastest-levenshtein fdir figures filenamify filesize find-up flat flatted flexsearch front-matter fuzzysort google-libphonenumber
  gradient-string hashids history hookable html-entities html-escaper html-minifier html-minifier-terser html-to-text humanize-duration humps i18n-iso-countries
  immutability-helper inflection intl-messageformat inversify io-ts isbot js-beautify js-file-download jsesc json-2-csv json-bigint json-stable-stringify
  json-stringify-safe json2csv jsonata jsondiffpatch jsonfile jsonpath jsonpath-plus jsonrepair jsonschema klona leven linkify-it linkifyjs listr listr2
  log-symbols log-update long lunr lz-string markdown-to-jsx match-sorter memfs memoize-one memoizee micromark micromark-* mime-db minisearch mlly mockdate mri nanospinner
  nconf node-emoji node-html-markdown normalize-url nypm object-assign object-hash ohash once path-to-regexp perfect-debounce pinyin-pro piscina pkg-types platform
  plist pretty-format progress proper-lockfile q qrcode-terminal quick-lru radashi rambda randomstring readable-stream readline-sync recast refractor resolve retry rfdc
  rotating-file-stream sade safe-buffer safe-stable-stringify sanitize-filename sax scule seedrandom serialize-error serialize-javascript shell-quote short-unique-id
  short-uuid showdown signal-exit signale simple-statistics slash snakecase-keys split2 sprintf-js sql-formatter std-env stream-json string-similarity striptags
  supports-color table tar-stream tempy terminal-link throttle-debounce through2 timeago.js tiny-emitter tinyexec tree-kill tree-sitter tree-sitter-!(cli*) web-tree-sitter
  ts-essentials ts-toolbelt tslog tsyringe typebox typedi ultrahtml unzipper url-join url-parse urijs utility-types uuidv7 vfile workerpool write-file-atomic
  xmlbuilder xmlbuilder2 xml-js @xmldom/* xpath yargs-parser yauzl yazl yoctocolors @iarna/toml @js-temporal/* @js-joda/* @ctrl/* @formkit/tempo
  bowser detect-it find-process fractional-indexing{,-jittered} ical.js image-dimensions json-schema lorem-ipsum mutative snarkdown stacktrace-js tlds
  tmp-promise w3c-keyname @zip.js/zip.js
  browser-fs-access clipboard-polyfill cronosjs iso-639-1 jira2md mocked-exports new-github-issue-url page-lifecycle pg-tsquery tiny-decode
  typia wgpu-matrix zustand-mutative
  axios-mock-adapter fetch-mock ioredis-mock mock-fs node-mocks-http proxyquire redux-mock-store aws-sdk-client-mock pixelmatch allure-*`);
