// PostCSS, Tailwind and UnoCSS load their config files. They search source files for class names, and run none.

import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followConfig } from './finders/settings.ts';

export const postcss: FrameworkRule = {
  name: 'PostCSS',
  enabledBy: {
    packages: words('postcss postcss-* @csstools/* tailwindcss unocss @tailwindcss/* @unocss/*'),
    files: ['{postcss,tailwind}.config.*', '.postcssrc*'],
  },
  covers:
    words(`postcss postcss-* @csstools/* .postcssrc* {postcss,tailwind,uno,unocss}{,.*}.config.* tailwind tailwindcss @tailwindcss/*
    @nuxtjs/tailwindcss unocss @unocss/*`),
  entryFiles: words('**/{postcss,tailwind,uno,unocss}{,.*}.config.* **/.postcssrc.*'),
  findRoots: followConfig({ files: 'postcss.config.* .postcssrc*', settings: { mixinsDir: '**' } }),
};
