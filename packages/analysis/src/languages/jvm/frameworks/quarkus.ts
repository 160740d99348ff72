// Quarkus, with Panache, Qute and MicroProfile. Its beans and resources follow the rules of CDI and web services.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { readsBeans } from '../beans.ts';
import { within } from '../loaders/names.ts';

const LIBRARY = within('io.quarkus');

export const quarkus: FrameworkRule = {
  name: 'Quarkus',
  enabledBy: { packages: [LIBRARY] },
  covers: [LIBRARY, within('io.smallrye org.eclipse.microprofile'), 'quarkus'],
  entries: [{ supertypes: words('Panache*Resource QuarkusApplication') }],
  callbacks: [{ kinds: ['method'], holder: { decorators: words('TemplateExtension TemplateGlobal Recorder') } }],
  plainDecorators: words(`
    Quarkus{,Integration}Test QuarkusTestResource TestProfile QuarkusMain Unremovable IfBuild* UnlessBuild* Blocking
    ConfigProperty Rest{Path,Query,Form,Header,Client} Authenticated RolesAllowed PermitAll MongoEntity`),
  findRoots: readsBeans('Quarkus', words('valueOf of parse')),
};
