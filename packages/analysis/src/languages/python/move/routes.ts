// The routes and hooks that a statement registers, in Flask, FastAPI and their like.
import type { Route } from '../../contract/moving.ts';

const REGISTRATION = /^(?:@|(?=\w+\.add_))(\w+)\.(\w+)(?:\(\s*(?:(['"])([^'"\n]*)\3\s*[,)])?)?/gm;
const METHOD = /^(?:get|post|put|patch|delete)$/;
const ANY_METHOD = /^(?:route|api_route|websocket|head|options)$/;
/** These apply to every route, whether it was added before them or after. */
const HOOK =
  /^(?:(?:before|after|teardown)_\w+|(?:app_)?(?:errorhandler|context_processor|template_\w+)|(?:add_)?(?:exception_handler|middleware)|on_event)$/;

/** None for a router that the statement also uses in another way. */
export function routesOf(statement: string): Route[] {
  const uses = [...statement.matchAll(REGISTRATION)].map(({ 1: router = '', 2: verb = '', 4: path }) => ({
    router,
    verb,
    path,
  }));
  const isKnown = ({ verb, path }: (typeof uses)[number]) =>
    HOOK.test(verb) || (path !== undefined && (METHOD.test(verb) || ANY_METHOD.test(verb)));
  return uses
    .filter(({ router }) => uses.every((it) => it.router !== router || isKnown(it)))
    .map(({ router, verb, path = '' }) => ({
      router,
      isHook: HOOK.test(verb),
      method: ANY_METHOD.test(verb) ? undefined : verb.replace(/^(?:add|app)_|_app(?=_)/, ''),
      isRanked: path.includes('<'),
      segments: path
        .split('/')
        .filter(Boolean)
        .map((it) => (/<path:|:path\}|<re/.test(it) ? '**' : /[<{]/.test(it) ? '*' : it)),
    }));
}
