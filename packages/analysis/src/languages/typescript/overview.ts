// What the overviews of a repository know of TypeScript and JavaScript.
import { AT_DECORATOR, type Overview, SLASH_COMMENTS } from '../contract/overview.ts';
import { listDependencies } from './dependency-list.ts';
import { DECLARATION, MARKUP_EXTENSIONS } from './extensions.ts';

export const overview: Overview = {
  ecosystem: 'npm',
  listDependencies,
  lockFiles: {
    'package-lock.json': 'npm install',
    'npm-shrinkwrap.json': 'npm install',
    'pnpm-lock.yaml': 'pnpm install',
    'yarn.lock': 'yarn install',
    'bun.lock': 'bun install',
    'bun.lockb': 'bun install',
    'deno.lock': 'deno install',
  },
  docs: {
    manifest: 'package.json',
    packageFiles: () => [],
    directive:
      /^(?:['"]use |eslint|biome-|prettier-|@ts-|@flow|@jsx|@vitest|@jest|<reference|istanbul|global |Module dependencies)/i,
    preamble: /['"]use \w+['"];?/,
    scaffold: /create-[\w-]+/i,
  },
  programKinds: {
    'web service':
      'express fastify koa hono @nestjs/common @hapi/hapi restify elysia @apollo/server @trpc/server @adonisjs/core',
    'web frontend':
      'react vue svelte @sveltejs/kit @angular/core next nuxt astro solid-js preact lit gatsby @remix-run/react',
    'mobile app': 'react-native expo @ionic/react @ionic/angular @capacitor/core',
    'desktop app': 'electron @tauri-apps/api',
    cli: 'commander yargs cac meow @oclif/core clipanion citty ink',
    worker: 'bullmq bull kafkajs amqplib @temporalio/worker',
  },
  weakSigns: [],
  libraries: 'published',
  fileNames: { library: /^index\.[cm]?[jt]sx?$/, chore: DECLARATION },
  componentExtensions: MARKUP_EXTENSIONS,
  indexNames: ['index', 'mod'],
  comments: SLASH_COMMENTS,
  decorator: AT_DECORATOR,
};
