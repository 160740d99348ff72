// Spring's container, with Boot, Web, Data and Security. Integration, JMX and Web Flow pick methods in ways of their own.

import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import type { Graph } from '../../../graph/graph.ts';
import type { SourceFile, SymbolId } from '../../../graph/resolve/program.ts';
import type { Roots } from '../../../graph/support.ts';
import { supertypeNames } from '../../../liveness/framework-rules.ts';
import { readsBeans } from '../beans.ts';
import { within } from '../loaders/names.ts';
import { couldBeScanned } from '../loaders/scans.ts';

const LIBRARY = within(`
  org.springframework:* org.springframework.{aop,aot,beans,boot,cache,context,core,dao,data,expression,format,http,jdbc,jms}
  org.springframework.{lang,mail,messaging,mock,orm,oxm,retry,scheduling,security,session,stereotype,test,transaction,ui}
  org.springframework.{util,validation,web,amqp,kafka,cloud,hateoas,restdocs,modulith,ldap,batch,ai,cglib,graphql}
  org.aopalliance aopalliance de.codecentric com.alibaba.cloud`);
const PICKS_ANY_CLASS =
  /\b(?:REGEX|ASPECTJ|CUSTOM|Object\.class|Any::class|java\.lang\.Object)\b|\btype\s*=\s*["'](?!annotation|assignable)/;

export const spring: FrameworkRule = {
  name: 'Spring',
  enabledBy: { packages: ['org.springframework*'] },
  covers: [LIBRARY, '{application,bootstrap}{,-*}.y{,a}ml'],
  entries: [
    {
      supertypes: words(
        '*Repository SpringBootServletInitializer *WebApplicationInitializer *DispatcherServletInitializer',
      ),
    },
    { names: ['*Repository*Impl'], kinds: ['class'] },
    // Spring Cloud Function scans this package unasked.
    { files: ['**/{java,kotlin}/functions/*'], supertypes: words('Function Consumer Supplier') },
  ],
  callbacks: [
    // The container finds a bean's destroy method by its name, as a listener adapter finds its handler.
    { names: words('close shutdown handleMessage'), kinds: ['method'] },
    { kinds: ['method'], holder: { decorators: ['ManagedResource'] } },
  ],
  inertDecorators: words('Transactional Async Cacheable CacheEvict CachePut Retryable PreAuthorize Secured'),
  plainDecorators: words(`
    Component Service Repository {,Rest}Controller {,Rest}ControllerAdvice {,Auto,Test}Configuration SpringBootApplication
    RequestMapping CrossOrigin ResponseBody ResponseStatus SessionAttributes Validated Scope *Scope Lazy Primary Order Profile
    DependsOn Import ImportResource PropertySource *Scan Enable* Conditional* ConfigurationProperties AutoConfigure* Aspect
    CacheConfig Document Qualifier Value Autowired Request{Param,Body,Header,Part,Attribute} PathVariable ModelAttribute Param
    CookieValue AuthenticationPrincipal SpringBootTest Web{Mvc,Flux}Test Data*Test ActiveProfiles ContextConfiguration
    DirtiesContext ImportRuntimeHints ImportAutoConfiguration RegisterReflectionForBinding
    TestPropertySource Api ApiModel ApiParam Schema Parameter`),
  knownBases: [
    { packages: ['org.springframework.validation'], names: ['Validator'], calls: words('supports validate*') },
    { packages: ['org.springframework.format'], names: ['Formatter'], calls: words('parse print') },
    { packages: ['org.springframework.core.convert'], names: ['Converter'], calls: words('convert andThen') },
    { packages: ['org.springframework.boot'], names: words('{CommandLine,Application}Runner'), calls: ['run'] },
  ],
  findRoots(context, graph, roots) {
    readsBeans('Spring', words('valueOf of from'))(context, graph, roots);
    doubtFiltered(context.files, graph, roots);
  },
};

/** An include filter makes beans of classes that are no components. One by type or annotation passes over a bare class. */
function doubtFiltered(files: readonly SourceFile[], graph: Graph, roots: Roots): void {
  const { program, texts } = graph;
  const scanners = [
    ...files.filter(({ facts }) => facts.names.includes('FilterType')).map(({ path }) => path),
    ...texts.filesWith('include-filter'),
  ].filter((it) => /includeFilters|include-filter/.test(texts.read(it)));
  if (scanners.length === 0) return;
  const widest = scanners.find((it) => PICKS_ANY_CLASS.test(texts.read(it)));
  const isBare = (it: SymbolId) => program.definition(it).decorators.length + supertypeNames(graph, it).length === 0;
  for (const symbol of files.flatMap((it) => program.topLevel(it))) {
    const scanner = widest ?? (isBare(symbol) ? undefined : scanners[0]);
    if (scanner && couldBeScanned(graph, symbol)) roots.doubt(symbol, `a filter in ${scanner} may make a bean of it`);
  }
}
