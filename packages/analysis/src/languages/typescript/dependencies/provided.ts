// The modules that a runtime supplies, and the packages that a framework brings for its users to import.
import { globMatcher } from '../../../base/globs.ts';
import { words } from '../../../graph/framework-rule.ts';

const isFromHost = globMatcher(
  words(
    'vscode atom bun k6 meteor pnpapi electron obsidian aws-sdk uxp photoshop @wordpress/* @odoo/* @salesforce/* lwc',
  ),
);

const BROUGHT = Object.entries({
  'nuxt nuxt3 nuxt-{edge,nightly} @nuxt/kit': `vue vue-router @vue/* nuxt @nuxt/{kit,schema} nitropack nitro h3 ofetch ufo
    defu unstorage consola pathe ohash scule destr hookable unhead @unhead/* unimport vite vuex vue-meta std-env`,
  'nitropack nitro': 'h3 ofetch ufo defu unstorage',
  '@nuxtjs/i18n': 'vue-i18n',
  '@pinia/nuxt': 'pinia',
  '@vueuse/nuxt': '@vueuse/core',
  '@nuxt/ui': 'reka-ui tailwindcss @vueuse/core @tanstack/{vue-table,table-core} @internationalized/date',
  'vitepress vuepress @slidev/cli': 'vue vite @vueuse/core @vuepress/* @slidev/*',
  '@quasar/app*': 'quasar vue vue-router app boot layouts pages components stores assets',
  next: 'styled-jsx server-only client-only @next/env',
  '@docusaurus/core': '@docusaurus/* @theme{,-original,-init}/* @site/* @generated/*',
  gatsby: '@reach/router',
  astro: 'vite',
  vitest: 'vite',
  expo: '@expo/{vector-icons,config,config-plugins,metro-config} expo-{modules-core,asset,constants,file-system,font,keep-awake}',
  'expo-router': '@react-navigation/*',
  'react-native': 'metro metro-*',
  'react-native-web': 'react-native',
  'preact @preact/*': 'react react-dom',
  'react-scripts': 'http-proxy-middleware workbox-* @jest/globals webpack',
  '@vue/cli-service laravel-mix @symfony/webpack-encore @angular-devkit/build-angular': 'webpack',
  'jest jest-expo': '@jest/{globals,types}',
  eslint: '@eslint/{js,eslintrc}',
  '@nestjs/platform-express': 'express multer',
  '@nestjs/platform-fastify': 'fastify',
  '@nestjs/platform-socket.io': 'socket.io',
  '@nestjs/config': 'dotenv',
  '@playwright/test': 'playwright playwright-core',
  'ember-source': '@ember/* @glimmer/* ember rsvp require',
  'umi @umijs/max': 'umi react react-dom antd dva',
  '@dcloudio/*': 'vue vuex pinia',
  '@nomicfoundation/hardhat-toolbox*': 'chai ethers @nomicfoundation/*',
  'unplugin-* vite-plugin-* @intlify/*': 'uno.css windi.css vue-router @intlify/*',
  'unocss @unocss/*': 'uno.css @unocss/*',
  firebase: '@firebase/*',
  '@types/aws-lambda': 'aws-lambda @aws-sdk/*',
}).map(([hosts, modules]) => ({ isHost: globMatcher(words(hosts)), brings: globMatcher(words(modules)) }));

export function isProvided(name: string, declared: readonly string[]): boolean {
  return isFromHost(name) || BROUGHT.some(({ isHost, brings }) => brings(name) && declared.some(isHost));
}
