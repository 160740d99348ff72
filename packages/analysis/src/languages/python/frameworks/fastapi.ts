// FastAPI, and the frameworks whose commands look for an application by the same names.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere, packages } from './patterns.ts';

export const fastapi: FrameworkRule = {
  name: 'FastAPI',
  enabledBy: packages('fastapi starlette litestar sanic'),
  covers: words(
    'fastapi starlette fastapi_{cli,cloud_cli,users,pagination,mail,cache,limiter,utils} sse_starlette slowapi',
  ),
  entries: [
    { kinds: ['function', 'variable'], names: words('app application create_app') },
    { files: anywhere('{main,app,api}.py'), kinds: ['variable'], names: ['api'] },
  ],
  plainBases: words('BaseHTTPMiddleware HTTPException'),
};
