// Tools that load a config file of their own, and the modules whose paths it has, and no other code.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { followPaths } from './finders/named-modules.ts';

const CONFIGS = `content-collections.* sentry{,.*}.config.* ecosystem{,.*}.config.* pm2.config.* newrelic.*
  {contentlayer,velite,openapi-ts,orval,kubb,lingui,next-i18next,i18next,i18next-parser,i18next-scanner}.config.*`;
const PACKAGES =
  words(`@content-collections/* {,next-}contentlayer{,2} velite @sentry/* pm2 newrelic @hey-api/* orval @kubb/* @lingui/*
  next-i18next i18next-{cli,parser,scanner}`);

export const configReaders: FrameworkRule = {
  name: 'a tool with a config',
  enabledBy: { packages: [...PACKAGES, 'pm2-runtime'], files: ['ecosystem.config.*'] },
  covers: [
    ...PACKAGES,
    ...words(`${CONFIGS} content-collections pm2-runtime openapi-ts kubb lingui sentry-cli .sentryclirc`),
  ],
  entryFiles: words(CONFIGS),
  findRoots: followPaths({ files: CONFIGS }),
};
