// GraphQL Code Generator reads documents out of source files, and loads the schema and mappers that its config names.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { together } from './finders/finder.ts';
import { findDocuments } from './finders/graphql-documents.ts';
import { followPaths } from './finders/named-modules.ts';
import { followConfig } from './finders/settings.ts';

const CONFIGS = 'codegen{,.*}.* graphql.config.* .graphqlrc*';

export const graphqlCodegen: FrameworkRule = {
  name: 'GraphQL Code Generator',
  enabledBy: { packages: ['@graphql-codegen/*'] },
  covers: words(
    `graphql-codegen{,-esm} gql-gen @graphql-codegen/* @graphql-typed-document-node/core graphql-config @parcel/watcher ${CONFIGS}`,
  ),
  entryFiles: words(CONFIGS),
  findRoots: together(
    findDocuments,
    followPaths({ files: CONFIGS }),
    followConfig({ files: CONFIGS, settings: { schema: '.' }, takesValues: true }),
  ),
};
