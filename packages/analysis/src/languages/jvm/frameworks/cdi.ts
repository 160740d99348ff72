// Jakarta's container: CDI and enterprise beans.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { readsBeans } from '../beans.ts';
import { within } from '../loaders/names.ts';
import { parameterAnnotations } from '../parameter-annotations.ts';

const LIBRARY = within(
  '{javax,jakarta}.{enterprise,ejb,interceptor,decorator,batch,security.enterprise} org.jboss.weld',
);

export const cdi: FrameworkRule = {
  name: 'CDI',
  enabledBy: { packages: [LIBRARY] },
  covers: [LIBRARY, 'jakarta.platform:*', 'javax:javaee-*'],
  callbacks: [{ names: ['ejb{Create,Remove,Activate,Passivate,Timeout}'], kinds: ['method'] }],
  inertDecorators: words('Transactional TransactionAttribute'),
  plainDecorators: words(`
    {Application,Request,Session,Conversation}Scoped Dependent Singleton Stateless Stateful Startup Alternative Priority
    Default Any Typed MessageDriven`),
  findRoots(context, graph, roots) {
    readsBeans('CDI')(context, graph, roots);
    for (const file of context.files) {
      for (const { method, name } of parameterAnnotations(file)) {
        if (/^(?:Observes(?:Async)?|Disposes)$/.test(name))
          roots.use(
            method,
            `the container calls it for its parameter's ${name}`,
            file.role === 'test' ? 'test' : 'entry',
          );
      }
    }
  },
};
