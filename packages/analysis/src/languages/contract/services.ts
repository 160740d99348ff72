// The libraries with which a language's programs serve and call HTTP, gRPC and GraphQL.
import type { CallTerm, Sketch, Term } from '@reforge/parser/internal';
import type { Graph } from '../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';
import type { CallSite } from '../../graph/tracing/sources.ts';
import type { Tracer } from '../../graph/tracing/tracer.ts';
import type { Scope, Traced } from '../../graph/tracing/values.ts';
import type { Route } from './routes.ts';

export interface Services {
  routers: readonly RouterFramework[];
  /** What the methods of those routers do, by name. */
  routerCalls: Readonly<Record<string, RouterCall>>;
  annotations: readonly AnnotationFramework[];
  /** The frameworks that declare routes in any other way. */
  routeReaders: readonly RouteReader[];
  clients: readonly HttpClient[];
  grpc: GrpcNames;
  graphql: GraphqlNames;
  /** Only the languages of Tauri's two sides have a part in it. */
  tauri?: {
    /** The name by which a page invokes a function, if that is a command. */
    commandName?(graph: Graph, symbol: SymbolId): string | undefined;
    /** The modules and the globals that have `invoke`. */
    client?: { modules: readonly string[]; globals: readonly string[] };
  };
}

/** How libraries mark resolvers, beyond a class, a decorator or a key that is named after a root type. */
export interface GraphqlNames {
  /** Matches the modules of those that have neither `graphql` nor `gql` in their name. */
  modules?: RegExp;
  /** Captures the root type from a decorator that makes one method a field. */
  decorator?: RegExp;
  /** The method of a root type's object that does so, as in `@query.field("name")`. */
  fieldDecorator?: string;
  /** Matches what a method's name has before that of its field. */
  methodPrefix?: RegExp;
  /** Matches the text of a file that may hold resolvers, and has no root type's name with a capital. */
  resolverText?: RegExp;
}

export interface RouterFramework {
  modules: readonly string[];
  /** The functions and types that give a router which serves from `/` unless it is mounted. Empty: the module itself. */
  apps: readonly string[];
  /** Those that give a router which serves only where it is mounted. */
  parts: readonly string[];
  /** The first route that fits answers, not the most specific. */
  isOrdered?: boolean;
  /** A pattern that ends with a slash answers all below it. */
  hasSubtrees?: boolean;
  /** The module's own functions add to a router that it holds. */
  hasDefaultRouter?: boolean;
  /** For a module that has other uses: a file declares routes only if it has one of these names. */
  servesWith?: readonly string[];
  /** That of a parameter which holds such a router, other than `app`, `router` and `server`. */
  usualName?: string;
}

export interface RouterCall {
  /** It adds a route. */
  route?: {
    /** Default: the call's name. A number is the position of the argument that gives it. */
    method?: number | string;
    isDecorator?: boolean;
    /** The names under which the path and the handler may be passed. */
    keywords?: { path: readonly string[]; handler: readonly string[] };
    /** The methods that the call lists, which overrule `method`. */
    methods?(tracer: Tracer, call: CallTerm, scope: Scope): Traced[];
    /** For a call that gives each method a handler of its own. */
    handlers?(call: CallTerm): { method: string; handler: Term | undefined }[];
  };
  /** Its result is a router below the path that it is given. With `route`, only if it is given nothing else. */
  group?: boolean;
  /** The routers among its arguments serve below the path or the prefix option, if there is one. */
  mount?: {
    replacesPrefix?: boolean;
    /** A function among the arguments is handed the router. */
    takesCallbacks?: boolean;
    /** The arguments to read in place of the call's, and whether the first may be a prefix. */
    unwrap?(call: CallTerm): { args: readonly Term[]; hasPrefix: boolean };
  };
}

/** A class's annotation gives a prefix, and a method's the rest of the path. */
export interface AnnotationFramework {
  modules: readonly string[];
  prefixes: readonly string[];
  /** The HTTP method, by annotation. */
  methods: Record<string, string>;
  /** The methods are requests, not routes: always, or in a class with one of these annotations. */
  clients?: true | readonly string[];
  /** The call that puts a prefix before every route of the service. */
  globalPrefix?: string;
  /** The call that turns versions on, and the segments that it puts after that prefix. A method's annotations come first. */
  versioning?: {
    call: string;
    segmentsOf(tracer: Tracer, setup: CallSite, file: SourceFile, annotations: readonly CallTerm[]): string[];
  };
  /** The routes serve where they are mounted, which is not read. */
  isMounted?: boolean;
}

export interface RouteReader {
  /** A file that imports one of these declares routes. */
  modules: readonly string[];
  /** Of those files. `claimed` gains the calls that add routes, and so send no request. */
  read?(tracer: Tracer, files: readonly SourceFile[], claimed: Set<CallTerm>): Route[];
  /** Those of any file of the language, by its path and its facts alone. */
  readPath?(graph: Graph, file: SourceFile): Route[];
}

export interface HttpClient {
  modules: readonly string[];
  /** In a browser, a path alone goes to the page's origin. In process, it goes to the project's own application. */
  runs?: 'in browser' | 'in process';
  /** The methods of an application that give such a client. */
  factories?: readonly string[];
  /** Calling the module itself gives a client, and sends nothing. */
  isFactory?: boolean;
  /** Those that send a request, besides `request` and the ones that are named after a method. */
  calls?: Readonly<Record<string, RequestCall>>;
  /** Other calls that give a response, on which no call is a request. */
  responses?: readonly string[];
  /** The options and calls that give a request its path, and a client its base, beyond the usual. */
  urlOptions?: readonly string[];
  baseOptions?: readonly string[];
  /** The bases that a file sets for all the requests that its service sends with this library. */
  defaultBases?(sketch: Sketch): Term[];
  /** Whether a call is of its first module, though no import shows that. */
  isCalledBy?(call: CallTerm): boolean;
}

/** A number is the position of an argument. */
export interface RequestCall {
  url: number;
  /** Unless given, a `method` option decides, and then GET. `chain`: a call before or after it names the method. */
  method?: number | string;
  /** Its name is so common that it counts only on a known client. */
  needsClient?: boolean;
}

/** What generators call things, beyond `CartClient`, `CartStub` and `CartServer`. A pattern captures the service's name. */
export interface GrpcNames {
  stubs?: readonly RegExp[];
  bases?: readonly RegExp[];
  /** A call that serves its argument at a position. If it captures no name, its first argument is the service. */
  registration?: { name: RegExp; server: number };
  /** These make a stub of their first argument, which is the service or its name. */
  factories?: readonly string[];
  methodDecorators?: readonly string[];
  /** Which part has the service's bare name: the constructor of its stub, or a trait whose implementations serve it. */
  namesake?: 'stub' | 'trait';
}
