// Libraries for servers and commands, which run only what they are handed.
import { words } from '../../../../graph/framework-rule.ts';

export const BACK_END_LIBRARIES = words(`
  koa micro koa-{router,bodyparser,body,logger} @koa/* hono @hono/{node-server,zod-validator,zod-openapi,swagger-ui} fastify fastify-plugin
  @fastify/{cors,helmet,cookie,jwt,multipart,rate-limit,sensible,swagger,swagger-ui,websocket,formbody,compress,env} h3 polka restify
  cors helmet morgan compression body-parser cookie cookie-parser cookie-session csurf hpp multer formidable busboy method-override
  express-{session,validator,rate-limit,async-handler,async-errors,fileupload,jwt,mongo-sanitize,flash,ejs-layouts,handlebars}
  connect-{mongo,redis,flash,pg-simple} memorystore http-errors http-status http-status-codes http-proxy http-proxy-middleware
  serve-favicon swagger-ui-express rate-limiter-flexible xss xss-clean ejs pug handlebars hbs mustache nunjucks liquidjs
  passport passport-* jsonwebtoken jose jwt-decode jwks-rsa bcrypt bcryptjs bcrypt-ts argon2 @node-rs/* crypto-js node-forge tweetnacl @noble/* @oslojs/*
  otplib speakeasy openid-client next-auth @auth/* better-auth lucia arctic iron-session @clerk/* google-auth-library
  pg pg-hstore pg-promise postgres mysql mysql2 mariadb mssql tedious oracledb sqlite sqlite3 better-sqlite3 sql.js mongodb mongoose bson
  redis ioredis @redis/* @upstash/* @libsql/* @neondatabase/* @planetscale/* @electric-sql/* @elastic/!(synthetics*) @clickhouse/* keyv lowdb neo4j-driver
  @supabase/{supabase-js,ssr,auth-helpers-*,auth-ui-*} firebase-admin appwrite algoliasearch meilisearch @pinecone-database/*
  bull bullmq agenda amqplib kafkajs mqtt nats cron node-cron node-schedule croner cron-parser
  ws bufferutil utf-8-validate socket.io socket.io-client pusher pusher-js graphql graphql-{tag,request,ws,yoga,scalars} dataloader
  @apollo/{client,server} apollo-server apollo-server-express urql @urql/* @trpc/* @grpc/* protobufjs @bufbuild/protobuf
  axios redaxios srvx @hocuspocus/* fastify-ip @vercel/edge electron-trpc nestjs-kysely kysely-postgres-js better-sqlite3-multiple-ciphers axios-retry node-fetch cross-fetch isomorphic-fetch whatwg-fetch got ky ofetch undici request superagent form-data https-proxy-agent
  aws-sdk @aws-sdk/* @azure/{identity,storage-blob,cosmos,msal-*} @google-cloud/{storage,firestore,pubsub,bigquery,vision,speech} googleapis
  @octokit/* octokit stripe razorpay twilio nodemailer resend @sendgrid/* @react-email/{components,render} web-push cloudinary minio svix uploadthing @uploadthing/*
  openai ai @ai-sdk/* @anthropic-ai/sdk @google/{genai,generative-ai} groq-sdk ollama langchain @langchain/{core,openai,anthropic,community} @modelcontextprotocol/sdk
  @openrouter/* @huggingface/* tiktoken js-tiktoken replicate posthog-node
  winston winston-* pino pino-* bunyan log4js loglevel consola debug prom-client @opentelemetry/* @sentry/{node,browser,react,vue,core,tracing,cli,vite-plugin}
  commander @commander-js/* minimist meow cac citty arg inquirer @inquirer/* prompts enquirer @clack/* chalk picocolors kleur colors ansi-colors ora boxen figlet
  cli-table cli-table3 cli-progress strip-ansi string-width wrap-ansi ink ink-* execa cross-spawn shelljs zx open which simple-git update-notifier
  fs-extra graceful-fs glob fast-glob globby tinyglobby minimatch micromatch picomatch ignore chokidar tmp pathe archiver adm-zip tar jszip fflate pako
  dotenv-expand dotenv-flow dotenv-safe envalid @t3-oss/* module-alias source-map-support reflect-metadata sharp jimp canvas fluent-ffmpeg ffmpeg-static
  puppeteer puppeteer-core playwright-core cheerio pdfkit pdf-lib pdf-parse docx mammoth exceljs xlsx`);
