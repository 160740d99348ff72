// Servlets, JSP and Faces. Descriptors and pages name what is not annotated, and expressions read beans.

import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { lastPart } from '../../../liveness/framework-rules.ts';
import { readsBeans } from '../beans.ts';
import { within } from '../loaders/names.ts';
import { typesNamedIn } from '../reflection.ts';

const LIBRARY = within(`
  {javax,jakarta}.{servlet,faces,el,websocket} jstl taglibs org.glassfish.web org.glassfish:{javax,jakarta}.{faces,el}
  com.sun.faces org.apache.{myfaces,tomcat,catalina,coyote,jasper,taglibs} org.{primefaces,omnifaces} org.eclipse.jetty io.undertow`);

export const servlets: FrameworkRule = {
  name: 'a servlet container',
  enabledBy: { packages: [LIBRARY], files: ['WEB-INF/web.xml'] },
  covers: [
    LIBRARY,
    within('org.mortbay.jetty org.gretty org.codehaus.cargo io.openliberty org.wildfly.plugins fish.payara.maven'),
  ],
  plainDecorators: words(
    'Web{Servlet,Filter,Listener} MultipartConfig ManagedBean {View,Flow}Scoped Faces* ServerEndpoint',
  ),
  findRoots(context, graph, roots) {
    const { program, hierarchy } = graph;
    readsBeans('a page')(context, graph, roots);
    for (const file of context.files) {
      for (const symbol of program.topLevel(file)) {
        const { decorators, start, nameStart } = program.definition(symbol);
        if (!decorators.some((it) => lastPart(it) === 'HandlesTypes')) continue;
        for (const it of typesNamedIn(graph, file, start, nameStart).flatMap((type) => hierarchy.descendants(type)))
          roots.use(it, `the container hands it to ${file.path}`);
      }
    }
  },
};
