// The packages that a library loads if they are installed, picking them by an option or an address.
import { globMatcher } from '../../base/globs.ts';
import { words } from '../../graph/framework-rule.ts';

const ENGINES = 'ejs pug jade handlebars hbs mustache nunjucks liquidjs eta twig swig dot lodash underscore hogan.js';

/** Libraries, and what each may load. A lock file shows only those that are declared as peers. */
const PARTS = Object.entries({
  '{,@ladjs/}consolidate {,@ladjs/}koa-views email-templates': ENGINES,
  keyv: '@keyv/*',
  'pino pino-http nestjs-pino fastify': 'pino-pretty',
  'ws socket.io discord.js': 'bufferutil utf-8-validate',
  'discord.js @discordjs/voice':
    '@discordjs/opus opusscript zlib-sync erlpack sodium* libsodium-wrappers tweetnacl ffmpeg-static @noble/ciphers',
  'mongodb mongoose': 'aws4 snappy kerberos saslprep bson-ext @mongodb-js/* @aws-sdk/credential-providers',
  'pg knex typeorm': 'pg-native pg-query-stream',
  typeorm: 'mongodb redis ioredis sql.js',
  'jsdom pdfjs-dist konva fabric': 'canvas @napi-rs/canvas',
  jspdf: 'html2canvas dompurify canvg',
  'puppeteer-extra playwright-extra': 'puppeteer{,-core} playwright{,-core} puppeteer-extra-plugin-*',
  'langchain @langchain/*': '@langchain/* pdf-parse mammoth cheerio d3-dsv',
}).map(([libraries, parts]) => ({ isLibrary: globMatcher(words(libraries)), isPart: globMatcher(words(parts)) }));

/** The one of `others` that may load the package. */
export function libraryLoading(name: string, others: readonly string[]): string | undefined {
  return PARTS.flatMap(({ isLibrary, isPart }) => (isPart(name) ? others.filter(isLibrary) : []))[0];
}
