// graphql-go resolves each field of a schema by the method of that name.
import { EXPORTED, type GoRule, library } from '../rule.ts';

export const graphqlGo: GoRule = {
  name: 'graphql-go',
  ...library('github.com/graph-gophers/graphql-go'),
  callbacks: [{ kinds: ['method'], names: EXPORTED, holder: { names: ['*{Resolver,resolver}'] } }],
};
