// Jakarta's REST and SOAP services, with Jersey and RESTEasy.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { readsBeans } from '../beans.ts';
import { within } from '../loaders/names.ts';

const LIBRARY = within('{javax,jakarta}.{ws,jws,xml.ws,xml.soap} org.glassfish.{jersey,hk2} org.jboss.resteasy');

export const webServices: FrameworkRule = {
  name: 'a web service',
  enabledBy: { packages: [LIBRARY] },
  covers: [LIBRARY],
  callbacks: [{ kinds: ['method'], holder: { decorators: ['WebService'] } }],
  plainDecorators: words(
    'Path Produces Consumes Provider ApplicationPath {Path,Query,Header,Form,Bean}Param DefaultValue Context',
  ),
  findRoots: readsBeans('a web service', words('valueOf fromString')),
};
