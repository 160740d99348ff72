// Tools that question the graph.
import * as v from 'valibot';
import { flag, oneOf, text, whole } from '../schemas.ts';
import { defineTool } from '../tool.ts';

const SYMBOL_INPUT = {
  symbol: text('A name, Parent.name or file:line'),
  file: v.optional(text('Its file, if several have that name')),
  line: v.optional(whole(1, 'A line of it')),
};
const PATH = v.optional(text('Only this file, folder or glob'));
/** Repeated from analysis, which listing the tools must not load. */
const EDGE_TYPES = [
  'calls',
  'references',
  'uses_type',
  'extends',
  'implements',
  'overrides',
  'decorated_by',
  'contains',
  'imports',
] as const;

const limitOf = (usual: number) => v.optional(whole(1, `Default: ${usual}`));

/** A caller who lifts the budget, and names no limit, wants everything. */
const limited = <Args extends { limit?: number | undefined }>(args: Args, maxTokens: number) => ({
  ...args,
  limit: args.limit ?? (maxTokens === 0 ? Number.POSITIVE_INFINITY : undefined),
});

export const GRAPH_TOOLS = [
  defineTool({
    name: 'search_symbols',
    title: 'Find a declaration',
    description:
      'Find declarations by name or by what they do, with signatures. Call it before writing a helper, or to ' +
      'locate one. Unlike grep, it splits camelCase and snake_case, reads docs, and puts the most used first.',
    input: {
      query: v.optional(text('Words or a name')),
      pattern: v.optional(text('A regex for the name')),
      kind: v.optional(text('function, method, class, interface, type, variable...')),
      path: PATH,
      repo: v.optional(text('One of [[repos]]')),
      expand: v.optional(oneOf(['none', 'bfs', 'dfs'], "Add the best matches' neighbours")),
      depth: v.optional(whole(1, 'Steps to expand')),
      limit: limitOf(15),
    },
    effect: 'reads',
    cut: { weights: { symbols: 8 }, detail: { symbols: ['doc', 'signature'] } },
    run: (args, { workflows, root, context, maxTokens }) =>
      workflows.searchSymbols(root, limited(args, maxTokens), context),
  }),
  defineTool({
    name: 'search_code',
    title: 'Search the text',
    description:
      'Search code, configs and docs for text. Unlike grep, it names the symbol around each line, and puts ' +
      'declarations and central code before imports and tests. total counts every matching line.',
    input: {
      query: text('Text, in any case'),
      regex: v.optional(flag('It is a case-sensitive regex')),
      path: PATH,
      limit: limitOf(20),
    },
    effect: 'reads',
    cut: { weights: { matches: 8 } },
    run: (args, { workflows, root, context, maxTokens }) =>
      workflows.searchCode(root, limited(args, maxTokens), context),
  }),
  defineTool({
    name: 'get_outline',
    title: 'Outline a file',
    description:
      "List a file's imports and declarations, with signatures, docs and line spans but no bodies. Call it " +
      'instead of reading a long file, then get_chunk for the part you need.',
    input: { file: text('A source file') },
    effect: 'reads',
    cut: { weights: { symbols: 8 }, detail: { symbols: ['doc', 'decorators', 'signature'], imports: ['names'] } },
    run: (args, { workflows, root, context }) => workflows.getOutline(root, args, context),
  }),
  defineTool({
    name: 'explain_symbol',
    title: 'Explain a symbol',
    description:
      'One call in place of several greps when you meet a symbol: signature, doc, its main users (edges_in), what it ' +
      'uses (edges_out), community, centrality, and why_live, the shortest chain from an entry point (null if dead).',
    input: { ...SYMBOL_INPUT, limit: limitOf(12) },
    effect: 'reads',
    cut: { weights: { edges_in: 4, edges_out: 2, why_live: 4 } },
    run: (args, { workflows, root, context, maxTokens }) =>
      workflows.explainSymbol(root, limited(args, maxTokens), context),
  }),
  defineTool({
    name: 'trace_calls',
    title: 'Trace callers or callees',
    description:
      'List the callers (inbound) or callees of a function, nearest first. Call it before changing behaviour or a ' +
      'signature. Unlike grep, it follows aliases and interfaces and skips namesakes. certainty is exact, dispatch ' +
      '(through an interface or override) or name (a guess). If unlisted is set, raise limit.',
    input: {
      ...SYMBOL_INPUT,
      direction: v.optional(oneOf(['inbound', 'outbound', 'both'], 'Default: inbound')),
      depth: v.optional(whole(1, 'Default: 2')),
      limit: limitOf(40),
    },
    effect: 'reads',
    cut: { weights: { calls: 8 } },
    run: (args, { workflows, root, context, maxTokens }) =>
      workflows.traceCalls(root, limited(args, maxTokens), context),
  }),
  defineTool({
    name: 'find_path',
    title: 'Find how one symbol reaches another',
    description:
      'Show how one symbol or file reaches another, which no grep can: the cheapest chain of calls and other ' +
      'uses, with the line of each hop. It follows no match by name alone.',
    input: {
      from: text('A name, Parent.name, file:line or file'),
      to: text('Likewise'),
      edge_types: v.optional(v.pipe(v.array(v.picklist(EDGE_TYPES)), v.description('Default: all'))),
    },
    effect: 'reads',
    cut: { weights: { path: 8 } },
    run: ({ from, to, edge_types }, { workflows, root, context }) =>
      workflows.findPath(root, { from, to, edgeTypes: edge_types }, context),
  }),
  defineTool({
    name: 'find_hotspots',
    title: 'Find the most central code',
    description:
      'Rank files or symbols, tests apart, to learn what to read first or where a change is risky. in_degree and ' +
      'pagerank show what is relied on, out_degree what does too much, betweenness bottlenecks, churn what changes most.',
    input: {
      metric: v.optional(
        oneOf(['degree', 'in_degree', 'out_degree', 'betweenness', 'pagerank', 'churn'], 'Default: degree'),
      ),
      level: v.optional(oneOf(['file', 'symbol'], 'Default: file')),
      path: PATH,
      limit: limitOf(15),
    },
    effect: 'reads',
    cut: { weights: { hotspots: 8 } },
    run: (args, { workflows, root, context }) => workflows.findHotspots(root, args, context),
  }),
  defineTool({
    name: 'list_communities',
    title: 'See the parts of a repository',
    description:
      'Map an unfamiliar repository: groups of files that use each other, whatever their folders, largest first, ' +
      'each with a name, key symbols and the groups it uses.',
    input: { id: v.optional(whole(0, "Give this one's files and members")), limit: limitOf(20) },
    effect: 'reads',
    cut: { weights: { communities: 8, members: 8 }, detail: { communities: ['key_symbols', 'cohesion'] } },
    run: (args, { workflows, root, context, maxTokens }) =>
      workflows.listCommunities(root, limited(args, maxTokens), context),
  }),
  defineTool({
    name: 'find_service_links',
    title: 'Match calls between services to their handlers',
    description:
      'Match HTTP, gRPC, GraphQL and Tauri calls to the handlers that answer them, across languages. Call it before ' +
      'changing a route. unmatched has the calls and handlers with no other end.',
    input: {
      protocol: v.optional(oneOf(['http', 'grpc', 'graphql', 'tauri'], 'Default: all')),
      path: v.optional(text('Only what has an end in this file or folder')),
    },
    effect: 'reads',
    cut: { weights: { links: 8, unmatched: 2 } },
    run: (args, { workflows, root, context }) => workflows.findServiceLinks(root, args, context),
  }),
  defineTool({
    name: 'index_status',
    title: 'See what is indexed',
    description:
      'Show what is indexed, and what was not read and why. No other tool needs it: each checks the files first. ' +
      'On a very large repository, call it with wait: false to index in the background, and again to see the progress.',
    input: {
      rebuild: v.optional(flag('Parse every file again')),
      wait: v.optional(flag('False returns at once, with the progress'), true),
    },
    effect: 'reads',
    run: (args, { workflows, root, context }) => workflows.indexStatus(root, args, context),
  }),
];
