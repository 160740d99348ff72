// Clients of services and protocols, and libraries for models and media.
import { words } from '../../../../graph/framework-rule.ts';

export const SERVICE_CLIENTS = words(`
  @smithy/* @aws-crypto/* aws4 aws4fetch amazon-cognito-identity-js @azure-rest/* @googleapis/* @kubernetes/client-node
  @azure/{openai,keyvault-*,service-bus,storage-*,search-documents,communication-*,core-*,monitor-*} @microsoft/{signalr,fetch-event-source,microsoft-graph-*,applicationinsights-*}
  @google-cloud/{logging,secret-manager,tasks,text-to-speech,translate,vertexai,aiplatform,local-auth} @google-analytics/* @actions/* @gitbeaker/*
  @slack/{web-api,bolt,webhook,types,oauth,socket-mode} @notionhq/* @linear/sdk @hubspot/api-client @line/bot-sdk @larksuiteoapi/* @atproto/* twitter-api-v2 airtable jsforce contentful @contentful/rich-text-*
  @sanity/{client,image-url} @portabletext/* @prismicio/{client,react} @storyblok/js @lovable.dev/cloud-auth-js @jellyfin/sdk dub @xhayper/discord-rpc discord-rpc @algolia/* typesense @opensearch-project/*
  masto node-gzip discord.js @discordjs/* discord-api-types telegraf grammy @grammyjs/* node-telegram-bot-api telegram whatsapp-web.js @whiskeysockets/* tmi.js matrix-js-sdk nostr-tools
  mineflayer mineflayer-* minecraft-{data,protocol} prismarine-* vec3 gamedig
  @amplitude/* @segment/* @posthog/* mixpanel @datadog/* dd-trace @bugsnag/* @hyperdx/* @logtail/* @axiomhq/* logrocket applicationinsights rollbar
  launchdarkly-* @launchdarkly/* @openfeature/* @statsig/* @growthbook/* @arcjet/* @unkey/* @novu/api @liveblocks/* ably @workos-inc/* @kinde-oss/* @privy-io/*
  auth0 oidc-client-ts react-oidc-context keycloak-js ldapjs ldapts @simplewebauthn/* @casl/* casbin otpauth notp zxcvbn @zxcvbn-ts/* @better-auth/!(cli*) @next-auth/*
  apple-signin-auth simple-oauth2 oauth oauth4webapi jwk-to-pem libsodium-wrappers node-rsa openpgp elliptic @scure/* js-{md5,sha256,sha3} spark-md5 hash-wasm
  @lemonsqueezy/* @paddle/* @polar-sh/* plaid braintree square mercadopago postmark mailgun.js @mailchimp/* @getbrevo/* @emailjs/* emailjs-com mailparser imapflow mjml
  @mistralai/* cohere-ai together-ai @fal-ai/* @elevenlabs/* elevenlabs @deepgram/* assemblyai @openai/agents langsmith langfuse llamaindex gpt-tokenizer ollama-ai-provider*
  @langchain/{google-*,groq,ollama,textsplitters,langgraph,pinecone,mistralai} @modelcontextprotocol/{server,client,node} @qdrant/* chromadb weaviate-client @lancedb/* pgvector
  @mendable/* @tavily/* exa-js @e2b/* @assistant-ui/* @tensorflow/* @tensorflow-models/* @mediapipe/* @xenova/* onnxruntime-* tesseract.js face-api.js brain.js ml-* natural compromise
  @walletconnect/* @reown/* @metamask/{sdk,providers,detect-provider} @coinbase/* @ethersproject/* @wagmi/core @coral-xyz/* @polkadot/!(typegen|dev*) @cosmjs/* @mysten/* bitcoinjs-lib bip39 bs58 bn.js ccxt
  @connectrpc/* @protobuf-ts/* google-protobuf @msgpack/* msgpackr cbor flatbuffers apache-arrow @duckdb/* duckdb snowflake-sdk cassandra-driver @influxdata/* level nedb
  pg-{pool,native,format,cursor,query-stream,connection-string,copy-streams,types,listen,mem} sqlstring
  mongoose-{paginate*,aggregate-paginate*,unique-validator,autopopulate,delete,sequence,lean-*,slug-*} generic-pool cache-manager @keyv/* unstorage pg-boss @bull-board/* bottleneck limiter sqs-consumer aedes zeromq
  @graphql-tools/{schema,utils,merge} graphql-{subscriptions,type-json,depth-limit,upload,middleware,shield} @pothos/* @as-integrations/{next,express*,fastify,koa} @orpc/* @ts-rest/* openapi-fetch openapi-types
  @apidevtools/* @asteasolutions/* @scalar/* swagger-ui-{dist,react} @socket.io/* eventsource eventsource-parser isomorphic-ws reconnecting-websocket sockjs-client @stomp/*
  {http,socks}-proxy-agent proxy-agent agentkeepalive tough-cookie set-cookie-parser needle request-{promise,promise-native,ip} wretch soap
  @fastify/{session,secure-session,under-pressure,type-provider-*,auth,bearer-auth,oauth2,passport,postgres,mysql,redis,mongodb,view,etag,csrf-protection,http-proxy,error}
  fastify-type-provider-zod express-{basic-auth,ws,winston,useragent,slow-down,prom-bundle} connect connect-history-api-fallback multer-* basic-auth @hapi/{boom,joi,hoek}
  close-with-grace http-graceful-shutdown get-port portfinder detect-port ip ipaddr.js geoip-lite maxmind tldts psl dns2 ping net-snmp
  ssh2 ssh2-sftp-client node-ssh basic-ftp dockerode node-pty serialport systeminformation pidusage node-machine-id keytar node-notifier
  selenium-webdriver puppeteer-extra puppeteer-extra-plugin-* @sparticuz/* @mozilla/readability linkedom node-html-parser parse5 robots-parser
  @ffmpeg/* @ffmpeg-installer/* ffprobe-static ytdl-core @distube/* music-metadata exifr image-size pngjs jpeg-js blurhash plaiceholder satori @resvg/* @napi-rs/canvas
  pdfmake pdf2json unpdf pptxgenjs docxtemplater pizzip ical-generator ics node-ical rrule sitemap`);
