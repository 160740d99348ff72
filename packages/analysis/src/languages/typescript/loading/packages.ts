// Whether loading something that is not the repository's source may have an effect.

import { attempt } from '@reforge/host/internal';
import { parseJson } from '../../../base/json.ts';
import { folderOf, foldersAbove, joinPath } from '../../../base/paths.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { packagePattern } from '../../contract/loading.ts';
import { packageName } from '../module-locator.ts';
import { isNodeModule } from '../standard-names.ts';

/** Calling these only makes a value. */
export const BUILDERS = packagePattern(
  `path url querystring util events react preact vue solid-js svelte zod yup joi valibot superstruct ajv clsx classnames
   class-variance-authority tailwind-merge tailwind-variants styled-components @emotion/* @mui/* @chakra-ui/* @mantine/*
   @radix-ui/* radix-ui @headlessui/* @heroicons/* lucide-react react-icons @tabler/* framer-motion motion zustand jotai
   @reduxjs/toolkit redux reselect immer date-fns date-fns-tz luxon lodash lodash-es ramda remeda es-toolkit rxjs uuid
   nanoid chalk picocolors kleur debug semver ms react-intl prop-types graphql-tag next/dynamic next/font drizzle-orm
   @nestjs/* @angular/core class-validator class-transformer @tanstack/* @sinclair/typebox`,
);
/** Loading these changes nothing outside themselves. */
const INERT = packagePattern(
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
const EXCEPTIONS =
  /\.(?:css|s[ac]ss|less)$|\/(?:register|config|auto|polyfills?|setup|init|add|locale|styles?|css|testing)(?:$|[/.-])|^@angular\/(?:compiler|localize)|^svelte\/internal/;

const DATA =
  /\.(?:json5?|ya?ml|toml|txt|mdx?|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|mp[34]|webm|wav|pdf|g(?:raph)?ql)$|\?(?:raw|url|inline)$/;
const CSS_MODULE = /\.module\.(?:css|s[ac]ss|less)$/;
/** Rules of a CSS module that apply without being asked for. */
const GLOBAL_RULE = /:global|:root|@font-face|@import|^(?:html|body|\*)/m;

/** A name for what the import loads, if that may have an effect. */
export function outsideEffect(graph: Graph, file: SourceFile, index: number): string | undefined {
  const { specifier } = file.facts.imports[index]!;
  if (DATA.test(specifier)) return undefined;
  const path = joinPath(folderOf(file.path), specifier);
  if (CSS_MODULE.test(specifier)) return GLOBAL_RULE.test(graph.texts.read(path)) ? path : undefined;
  if (graph.importTargets(file)[index]!.kind !== 'external') return specifier.startsWith('.') ? path : specifier;
  const isListed = (BUILDERS.test(specifier) || INERT.test(specifier)) && !EXCEPTIONS.test(specifier);
  const isInert = isNodeModule(specifier) || isListed || declaresNoEffect(graph, file, specifier);
  return isInert ? undefined : specifier;
}

/** By `sideEffects` in the installed package's manifest. */
function declaresNoEffect({ tree }: Graph, file: SourceFile, specifier: string): boolean {
  if (/\.(?:css|s[ac]ss|less)$/.test(specifier)) return false;
  for (const folder of foldersAbove(file.path)) {
    const text = tree.peek(joinPath(folder, 'node_modules', packageName(specifier), 'package.json'));
    if (typeof text !== 'string') continue;
    const sideEffects = attempt(() => parseJson(text).sideEffects);
    return sideEffects === false || (Array.isArray(sideEffects) && sideEffects.length === 0);
  }
  return false;
}
