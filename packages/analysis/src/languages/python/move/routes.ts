// The routes that a function's or a class's decorators register, in Flask, FastAPI and their like.
import type { Route } from '../../contract/moving.ts';

const DECORATOR = /^@(\w+)\.(\w+)(?:\(\s*(?:(['"])([^'"\n]*)\3\s*[,)])?)?/gm;
const METHOD = /^(?:get|post|put|patch|delete)$/;
const ANY_METHOD = /^(?:route|api_route|websocket|head|options)$/;

/** None for a router that the decorators also use in another way, as for a hook. */
export function routesOf(statement: string): Route[] {
  const uses = [...statement.matchAll(DECORATOR)].map(({ 1: router, 2: verb, 4: path }) => ({
    router: router!,
    verb: verb!,
    path,
  }));
  const isRoute = ({ verb, path }: (typeof uses)[number]) =>
    path !== undefined && (METHOD.test(verb) || ANY_METHOD.test(verb));
  return uses
    .filter(({ router }) => uses.every((it) => it.router !== router || isRoute(it)))
    .map(({ router, verb, path }) => ({
      router,
      method: METHOD.test(verb) ? verb : undefined,
      isRanked: path!.includes('<'),
      segments: path!
        .split('/')
        .filter(Boolean)
        .map((it) => (/<path:|:path\}|<re/.test(it) ? '**' : /[<{]/.test(it) ? '*' : it)),
    }));
}
