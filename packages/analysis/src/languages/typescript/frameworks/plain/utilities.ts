// Libraries for data, text and tests, which run only what they are handed.
import { words } from '../../../../graph/framework-rule.ts';

export const UTILITIES = words(`
  lodash lodash-es lodash.* underscore ramda remeda radash es-toolkit rxjs zone.js effect fp-ts neverthrow ts-pattern type-fest async bluebird
  zod zod-* yup joi valibot arktype ajv ajv-* superstruct validator class-validator class-transformer @sinclair/typebox superjson devalue
  date-fns date-fns-tz @date-fns/* dayjs moment moment-timezone luxon ms pretty-ms pretty-bytes bytes numeral decimal.js big.js bignumber.js mathjs
  uuid nanoid ulid cuid @paralleldrive/cuid2 shortid slugify pluralize change-case camelcase semver qs query-string ufo defu destr
  deepmerge fast-deep-equal diff fuse.js lru-cache node-cache p-limit p-queue p-retry p-map mitt eventemitter3 tiny-invariant invariant left-pad
  js-yaml yaml toml smol-toml ini json5 jsonc-parser papaparse csv csv-parse csv-parser csv-stringify xml2js fast-xml-parser rss rss-parser feed
  marked markdown-it markdown-it-* unified remark-!(code-import|code-snippets|sources|embed-snippet|import-code|usage*) rehype rehype-* unist-* mdast-* hast-* gray-matter reading-time github-slugger turndown
  highlight.js lowlight prismjs shiki @shikijs/* katex dompurify isomorphic-dompurify sanitize-html he html-react-parser htmlparser2
  mime mime-types file-type iconv-lite js-base64 md5 qrcode ua-parser-js libphonenumber-js color chroma-js tinycolor2 colord yjs y-*
  buffer process events util path url assert crypto fs http https stream-browserify path-browserify crypto-browserify punycode
  acorn magic-string source-map ts-morph
  @testing-library/* jsdom happy-dom chai chai-* sinon sinon-chai should expect supertest nock msw @faker-js/faker faker fast-check
  enzyme react-test-renderer identity-obj-proxy fake-indexeddb mongodb-memory-server testcontainers @testcontainers/* axe-core @axe-core/*`);
