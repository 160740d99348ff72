// WSGI and ASGI servers load the application that is named to them, often on a command line that no file keeps.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere } from './patterns.ts';

const SERVERS = words(
  'gunicorn uvicorn uvicorn{-,_}worker hypercorn daphne granian waitress waitress-serve uwsgi uWSGI',
);

export const servers: FrameworkRule = {
  name: 'a WSGI or ASGI server',
  enabledBy: { packages: SERVERS, files: words('{wsgi,asgi,*_wsgi}.py gunicorn*.py') },
  covers: [...SERVERS, 'gunicorn*.py', 'uwsgi*.ini'],
  entryFiles: anywhere('gunicorn*.py'),
  entries: [{ kinds: ['function', 'variable'], names: words('app application create_app') }],
};
