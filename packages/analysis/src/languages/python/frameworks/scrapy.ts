// Scrapy reads a settings module, and calls the hooks of the components that it lists.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { packages } from './patterns.ts';
import { settingsFinder } from './settings-modules.ts';

export const scrapy: FrameworkRule = {
  name: 'Scrapy',
  enabledBy: { ...packages('scrapy Scrapy'), files: ['scrapy.cfg'] },
  covers: words('scrapy scrapy.cfg scrapy_{playwright,splash,sentry*,wayback_middleware} scrapyd scrapyd_client'),
  callbacks: [{ kinds: ['method'], names: words('from_crawler from_settings process_* {open,close}_spider') }],
  findRoots: settingsFinder('Scrapy', words('BOT_NAME SPIDER_MODULES')),
};
