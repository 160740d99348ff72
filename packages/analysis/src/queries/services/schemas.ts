// Reads what linking needs of the two schema languages: the methods of gRPC services, and GraphQL's root fields.

export interface Rpc {
  /** Empty if the file declares none. */
  packageName: string;
  service: string;
  method: string;
  offset: number;
}

export interface RootField {
  /** `Query`, `Mutation` or `Subscription`. */
  type: string;
  name: string;
  offset: number;
}

export interface GraphqlDocument {
  declared: RootField[];
  selected: RootField[];
}

interface Token {
  text: string;
  offset: number;
  /** How many brackets are open before it. */
  depth: number;
}

const PROTO_TOKEN = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|([\w.]+|\S)/g;
const GRAPHQL_TOKEN = /#.*|"""[\s\S]*?(?:"""|$)|"(?:\\.|[^"\\\n])*"|,|(\w+|\.\.\.|\S)/g;
export const ROOT_TYPES = ['Query', 'Mutation', 'Subscription'];

export function readProto(text: string): Rpc[] {
  const rpcs: Rpc[] = [];
  let packageName = '';
  let service = '';
  tokenize(text, PROTO_TOKEN).forEach(({ text, depth }, at, tokens) => {
    const next = tokens[at + 1];
    if (!next) return;
    if (depth === 0 && text === 'package') packageName = next.text;
    else if (depth === 0 && tokens[at + 2]?.text === '{') service = text === 'service' ? next.text : '';
    else if (depth === 1 && service && text === 'rpc')
      rpcs.push({ packageName, service, method: next.text, offset: next.offset });
  });
  return rpcs;
}

export function readGraphql(text: string): GraphqlDocument {
  const tokens = tokenize(text, GRAPHQL_TOKEN);
  const document: GraphqlDocument = { declared: [], selected: [] };
  const rootOf = (word = '') => ROOT_TYPES.find((it) => it.toLowerCase() === word.toLowerCase());
  const renamed = new Map<string, string>();
  let header: string[] = [];
  let body: string[] = [];
  tokens.forEach(({ text, offset, depth }, at) => {
    const [before, after] = [tokens[at - 1]?.text ?? '', tokens[at + 1]?.text];
    if (depth === 0 && text === '{') [body, header] = [header, []];
    else if (depth === 0 && /^\w/.test(text)) header.push(text);
    if (depth !== 1 || !/^[a-zA-Z]/.test(text) || ['@', '$', '...'].includes(before) || header.length > 0) return;
    const keyword = body.findLastIndex((it) => /^(?:type|input|enum|interface|fragment|schema)$/.test(it));
    if (keyword < 0) {
      const type = body.length === 0 ? 'Query' : rootOf(body[0]);
      if (type && after !== ':' && before !== 'on') document.selected.push({ type, name: text, offset });
    } else if (body[keyword] === 'schema') {
      if (after === ':') renamed.set(tokens[at + 2]?.text ?? '', rootOf(text) ?? '');
    } else if (body[keyword] === 'type' && (after === ':' || after === '(')) {
      document.declared.push({ type: body[keyword + 1] ?? '', name: text, offset });
    }
  });
  const declared = document.declared.map((it) => ({ ...it, type: renamed.get(it.type) ?? it.type }));
  return { ...document, declared: declared.filter(({ type }) => ROOT_TYPES.includes(type)) };
}

/** Without comments and strings. */
function tokenize(text: string, pattern: RegExp): Token[] {
  const tokens: Token[] = [];
  let depth = 0;
  for (const { 1: token, index } of text.matchAll(pattern)) {
    if (!token) continue;
    tokens.push({ text: token, offset: index, depth });
    depth = Math.max(0, depth + Number(token === '{' || token === '(') - Number(token === '}' || token === ')'));
  }
  return tokens;
}
