// What the JVM, its standard libraries and its build tools call. An annotation that is not inert keeps its symbol alive.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { within } from '../loaders/names.ts';

const LIBRARIES = within(`
  java jdk sun com.sun.{net,management,source,tools,nio,security,jdi,java} org.{w3c,xml,ietf} kotlin org.jetbrains.kotlin org.gradle
  javax.{swing,accessibility,crypto,net,sql,imageio,sound,security,naming,management,print,tools,lang,smartcardio,rmi}
  javax.xml.{parsers,transform,stream,xpath,namespace,datatype,validation,crypto,catalog} javax.xml:* groovy.{lang,json,util,xml}`);
const TOOLS = words(`
  java javaw javac javadoc javap jar jdeps jlink jmod jpackage jshell jcmd kotlin kotlinc mvn mvnw mvnd gradle gradlew javax.xml
  java-{library,platform,base,test-fixtures,gradle-plugin,library-distribution} maven-publish ivy-publish version-catalog
  jvm-{test-suite,toolchains,ecosystem} {jacoco,test}-report-aggregation project-report build-dashboard eclipse-wtp
  kotlin-{dsl,android,android-extensions,kapt,parcelize,multiplatform,platform-*,spring,jpa,allopen,noarg}`);

export const jdk: FrameworkRule = {
  name: 'the JVM',
  covers: [LIBRARIES, '**/META-INF/services/*', ...TOOLS],
  entries: [{ names: words('main premain agentmain'), kinds: ['function', 'method'] }],
  callbacks: [
    { names: words('equals hashCode toString clone finalize'), kinds: ['method'] },
    { names: words('readObject writeObject readObjectNoData readResolve writeReplace'), kinds: ['method'] },
    { names: ['compareTo'], holder: { supertypes: ['Comparable'] } },
    { kinds: ['method'], holder: { kinds: ['interface'], names: ['*{M,MX}Bean'] } },
    { kinds: ['method'], holder: { kinds: ['interface'], supertypes: ['Remote'] } },
    { names: ['run'], holder: { supertypes: ['Runnable'] } },
    { names: ['close'], holder: { supertypes: ['Closeable', 'AutoCloseable'] } },
    {
      names: words('get{Localized,}Message getCause initCause fillInStackTrace {get,set,print}StackTrace'),
      holder: { supertypes: ['*Exception', '*Error', 'Throwable'] },
    },
  ],
  inertDecorators: words(`
    Override Deprecated Suppress* SafeVarargs FunctionalInterface Retention Target Documented Inherited Repeatable
    MustBeDocumented Jvm* Throws OptIn RequiresOptIn Experimental* DslMarker PublishedApi Synchronized Volatile Transient
    Strictfp Nullable NonNull Nonnull NotNull Null{Marked,Unmarked} CheckForNull CheckReturnValue CanIgnoreReturnValue
    Contract VisibleForTesting TestOnly GuardedBy ThreadSafe NotThreadSafe Beta InlineMe Language
    IgnoreJRERequirement`),
  plainDecorators: words(
    'Nls NonNls Range Unmodifiable* MagicConstant PropertyKey Valid NotBlank NotEmpty Min Max Size Named',
  ),
  // The callbacks above name all that these call.
  inertBases: words(
    'Object Any Serializable Cloneable Comparable Runnable Closeable AutoCloseable *Exception *Error Throwable',
  ),
  plainBases: words(`
    Thread TimerTask Callable Comparator Function BiFunction Consumer BiConsumer Supplier Predicate Iterable Iterator
    {Abstract,Mutable,}{Collection,List,Set,Map} ArrayList HashMap LinkedHashMap Entry CharSequence Number
    *{Input,Output}Stream Reader Writer ThreadFactory Executor Read{Only,Write}Property`),
  // Kotlin marks its overrides, so only Java needs these.
  knownBases: [
    { packages: ['java.util'], names: ['Comparator'], calls: words('compare reversed thenComparing*') },
    { packages: ['java.util'], names: ['Iterator'], calls: words('hasNext next remove forEachRemaining') },
    { packages: ['java.util'], names: ['Callable'], calls: ['call'] },
    {
      packages: ['java.util'],
      names: words('{,Bi}{Function,Consumer,Predicate} Supplier'),
      calls: words('apply accept test get compose andThen and or negate'),
    },
  ],
};

export const serviceLoader: FrameworkRule = {
  name: 'the service loader',
  enabledBy: { files: ['module-info.java'] },
  callbacks: [{ names: ['provider'], kinds: ['method'] }],
};
