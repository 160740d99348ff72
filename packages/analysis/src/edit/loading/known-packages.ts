// Well-known packages whose loading changes nothing outside themselves. A name stands for its subpaths too.
import { isBuiltin } from 'node:module';
import { STANDARD_MODULES } from '../../languages/python/standard-names.ts';

const listed = (names: string) => {
  const patterns = names.split(/\s+/).map((it) => it.replaceAll('.', '\\.').replaceAll('*', '[^/]*'));
  return new RegExp(`^(?:${patterns.join('|')})(?:$|[/.])`);
};

/** Calling these only makes a value: a component, a schema, a date. */
const SCRIPT_BUILDERS = listed(
  `path url querystring util events react preact vue solid-js svelte zod yup joi valibot superstruct ajv clsx classnames
   class-variance-authority tailwind-merge tailwind-variants styled-components @emotion/* @mui/* @chakra-ui/* @mantine/*
   @radix-ui/* radix-ui @headlessui/* @heroicons/* lucide-react react-icons @tabler/* framer-motion motion zustand jotai
   @reduxjs/toolkit redux reselect immer date-fns date-fns-tz luxon lodash lodash-es ramda remeda es-toolkit rxjs uuid
   nanoid chalk picocolors kleur debug semver ms react-intl prop-types graphql-tag next/dynamic next/font drizzle-orm
   @nestjs/* @angular/core class-validator class-transformer @tanstack/* @sinclair/typebox`,
);
const SCRIPT_PACKAGES = listed(
  `react-dom react-native react-router react-router-dom react-redux react-hook-form @hookform/* react-i18next i18next
   react-markdown react-day-picker react-error-boundary react-helmet-async react-resizable-panels react-dropzone
   recharts d3 d3-* three cmdk vaul embla-carousel-react input-otp formik swr sonner react-hot-toast msw antd @ant-design/* @fortawesome/* next
   next-auth next-intl next-themes @remix-run/* @angular/* @vueuse/* vue-router pinia axios ky got node-fetch undici
   express koa fastify hono cors helmet morgan multer body-parser cookie-parser cookie js-cookie compression ws
   socket.io socket.io-client jsonwebtoken jose bcrypt bcryptjs argon2 moment dayjs underscore qs yaml js-yaml
   papaparse marked markdown-it dompurify cheerio glob fast-glob globby minimatch picomatch commander yargs inquirer
   execa ora pino winston nodemailer stripe openai @anthropic-ai/sdk @aws-sdk/* @supabase/* @apollo/* @trpc/* graphql
   @prisma/client pg mysql2 mongodb mongoose sequelize knex redis ioredis typescript esbuild vite vitest @jest/globals
   supertest @faker-js/faker @playwright/test @testing-library/react @testing-library/user-event dotenv`,
);
/** Parts of those packages, and others, that are there for their effect. */
const SCRIPT_EXCEPTIONS =
  /\.(?:css|s[ac]ss|less)$|\/(?:register|config|auto|polyfills?|setup|init|add|locale|styles?|css|testing)(?:$|[/.-])|^@angular\/(?:compiler|localize)|^svelte\/internal/;

const PYTHON_BUILDERS = listed(
  `__future__ abc collections contextlib copy dataclasses datetime decimal enum fractions functools itertools math
   operator re string struct textwrap types typing typing_extensions os.path attr attrs pydantic marshmallow pytest
   django.db.models django.forms django.utils django.urls rest_framework wtforms`,
);
const PYTHON_PACKAGES = listed(
  `requests httpx aiohttp urllib3 yaml toml tomli orjson ujson numpy pandas scipy sklearn matplotlib PIL click typer rich
   tqdm jinja2 markupsafe werkzeug flask flask_* elasticsearch rq twisted.python w3lib fastapi starlette uvicorn django sqlalchemy sqlmodel alembic
   pydantic_settings celery redis boto3 botocore psycopg psycopg2 asyncpg pymongo jwt jose passlib bcrypt cryptography
   dateutil pytz bs4 lxml packaging dotenv openai anthropic tenacity structlog loguru mock`,
);
const PYTHON_EXCEPTIONS =
  /^(?:this|antigravity|readline|rlcompleter|site|__hello__|__phello__|idlelib)\b|\.(?:__main__|signals|checks)\b|^sklearn\.experimental|^django\.contrib\.\w+\.(?:admin|lookups)/;

const GO_BUILDERS = listed('errors fmt math path reflect regexp strings');
const GO_PACKAGES = listed(
  `golang.org/x/sync golang.org/x/exp golang.org/x/time golang.org/x/term golang.org/x/sys golang.org/x/text
   golang.org/x/oauth2 golang.org/x/net/html golang.org/x/crypto/bcrypt gopkg.in/yaml go.uber.org/zap
   go.uber.org/multierr github.com/pkg/errors github.com/stretchr/testify github.com/google/uuid github.com/google/go-cmp
   github.com/sirupsen/logrus github.com/rs/zerolog github.com/spf13/cobra github.com/spf13/pflag github.com/samber/lo
   github.com/gorilla/mux github.com/go-chi/chi github.com/gin-gonic/gin github.com/labstack/echo`,
);

/** `family` is a source file's. In Python, the specifier ends with the imported name, which may be a submodule. */
export function isKnownInert(family: string, specifier: string): boolean {
  if (family === 'go') return GO_PACKAGES.test(specifier);
  if (family !== 'python') {
    const isListed = SCRIPT_BUILDERS.test(specifier) || SCRIPT_PACKAGES.test(specifier);
    return isBuiltin(specifier) || specifier.startsWith('node:') || (isListed && !SCRIPT_EXCEPTIONS.test(specifier));
  }
  const isListed = isStandardModule(specifier) || PYTHON_BUILDERS.test(specifier) || PYTHON_PACKAGES.test(specifier);
  return isListed && !PYTHON_EXCEPTIONS.test(specifier);
}

export function isStandardModule(specifier: string): boolean {
  return STANDARD_MODULES.has(specifier.split('.')[0]!);
}

/** What these make, in any package, is of use only to whoever holds it. */
const FACTORY =
  /(?:^|[./])(?:(?:API)?Router|Blueprint|Schema|Column|mapped_column|relationship|ForeignKey|Depends|Query|Body|Header|Field|PrismaClient|HTTP\w+Auth)$|^(?:axios|ky|got)\.(?:create|extend)$/;

/** `path` is the qualified name of what is called. */
export function onlyMakesValue(family: string, path: string): boolean {
  const builders = family === 'python' ? PYTHON_BUILDERS : family === 'go' ? GO_BUILDERS : SCRIPT_BUILDERS;
  return (builders.test(path) && !/\.(?:register|set|use)[A-Z_]?\w*$/.test(path)) || FACTORY.test(path);
}
