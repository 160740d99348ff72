// What the JVM and its frameworks call. An annotation that is not listed as inert keeps its symbol alive by itself.
import type { FrameworkRule, KnownBase } from '../framework-rule.ts';

const names = (text: string) => text.trim().split(/\s+/);

/** The rules below name all that these call. */
export const INERT_BASES = names(
  'Object Any Serializable Cloneable Comparable Runnable Closeable AutoCloseable Parcelable *Exception *Error Throwable',
);

export const FRAMEWORKS: readonly FrameworkRule[] = [
  {
    name: 'the JVM',
    entries: [{ names: names('main premain agentmain'), kinds: ['function', 'method'] }],
    callbacks: [
      { names: names('equals hashCode toString clone finalize'), kinds: ['method'] },
      { names: names('readObject writeObject readObjectNoData readResolve writeReplace'), kinds: ['method'] },
      { names: ['compareTo'], holder: { supertypes: ['Comparable'] } },
      { names: ['describeContents', 'writeToParcel'], holder: { supertypes: ['Parcelable'] } },
      { names: ['run'], holder: { supertypes: ['Runnable'] } },
      { names: ['close'], holder: { supertypes: ['Closeable', 'AutoCloseable'] } },
      {
        names: names('get{Localized,}Message getCause initCause fillInStackTrace {get,set,print}StackTrace'),
        holder: { supertypes: ['*Exception', '*Error', 'Throwable'] },
      },
    ],
    inertDecorators: names(`
      Override Deprecated Suppress* SafeVarargs FunctionalInterface Retention Target Documented Inherited Repeatable
      MustBeDocumented Jvm* Throws OptIn RequiresOptIn Experimental* DslMarker PublishedApi Synchronized Volatile Transient
      Strictfp Nullable NonNull Nonnull NotNull Null{Marked,Unmarked} CheckForNull CheckReturnValue CanIgnoreReturnValue
      Contract VisibleForTesting TestOnly GuardedBy ThreadSafe NotThreadSafe Beta InlineMe Language
      IgnoreJRERequirement`),
    inertBases: INERT_BASES,
    plainBases: names(`
      Thread TimerTask Callable Comparator Function BiFunction Consumer BiConsumer Supplier Predicate Iterable Iterator
      {Abstract,Mutable,}{Collection,List,Set,Map} ArrayList HashMap LinkedHashMap Entry CharSequence Number
      *{Input,Output}Stream Reader Writer ThreadFactory Executor Read{Only,Write}Property`),
  },
  {
    name: 'Lombok',
    enabledBy: { packages: ['lombok', 'lombok.**', 'org.projectlombok:*'] },
    // On a method, the first has a builder call it, and the second is Spring's.
    callbacks: [{ decorators: ['Builder', 'Value'], kinds: ['method'] }],
    inertDecorators: names(`
      Data Value Getter Setter Builder SuperBuilder With ToString EqualsAndHashCode {All,No,Required}ArgsConstructor
      Accessors FieldDefaults UtilityClass SneakyThrows Slf4j Log Log4j Log4j2 CommonsLog`),
  },
  {
    name: 'a test runner',
    entries: [
      {
        supertypes: names(
          'TestCase {Fun,String,Should,Describe,Behavior,Word,Free,Feature,Expect,Annotation}Spec Spek',
        ),
      },
      { supertypes: names('AbstractProjectConfig Simulation') },
    ],
    callbacks: [
      { names: names('setUp tearDown'), holder: { supertypes: ['*TestCase'] } },
      { names: ['suite'], kinds: ['method'] },
      // TestNG's annotation on a class makes tests of all its methods.
      { kinds: ['method'], holder: { decorators: ['Test'] } },
    ],
  },
  {
    name: 'Spring',
    enabledBy: { packages: ['org.springframework*'] },
    entries: [
      {
        supertypes: names(
          '*Repository SpringBootServletInitializer *WebApplicationInitializer *DispatcherServletInitializer',
        ),
      },
      { names: ['*Repository*Impl'], kinds: ['class'] },
    ],
    // The container finds a bean's destroy method by its name.
    callbacks: [{ names: ['close', 'shutdown'], kinds: ['method'] }],
    inertDecorators: names('Transactional Async Cacheable CacheEvict CachePut Retryable PreAuthorize Secured'),
  },
  {
    name: 'Android',
    enabledBy: { packages: ['android.**', 'androidx.**'], files: ['AndroidManifest.xml'] },

    inertDecorators: names(`
      Requires{Api,Permission,Extension} TargetApi ChecksSdkIntAtLeast *Res ColorInt Px Dimension IntRange FloatRange
      {Int,String,Long}Def {Main,Ui,Worker,Any,Binder}Thread CallSuper CheckResult RestrictTo Parcelize UnstableApi`),

    // The manifest, a layout or other code has to name each of these.
    plainBases: names(`
      *Activity *Fragment *Service BroadcastReceiver *View *ViewGroup *Layout *Dialog *Drawable *Span *ViewModel
      Adapter ListAdapter BaseAdapter ArrayAdapter ViewHolder ItemDecoration ItemCallback *Listener TextWatcher`),
  },
  {
    name: 'Compose',
    enabledBy: { packages: ['androidx.compose.**', 'org.jetbrains.compose*'] },
    inertDecorators: names('Composable Stable Immutable ReadOnlyComposable NonRestartableComposable'),
  },
  {
    name: 'kotlinx.serialization',
    enabledBy: { packages: ['kotlinx.serialization.**'] },
    inertDecorators: ['SerialName'],
    plainBases: ['KSerializer'],
  },
  {
    name: 'the service loader',
    enabledBy: { files: ['module-info.java'] },
    callbacks: [{ names: ['provider'], kinds: ['method'] }],
  },
  {
    name: 'a web service',
    enabledBy: { packages: ['{javax,jakarta}.{ws,jws}.**', 'org.springframework.{web,jmx}.**'] },
    callbacks: [
      // A request's parameter is converted to a type by its static factory.
      { names: names('valueOf fromString'), kinds: ['method'] },
      { kinds: ['method'], holder: { decorators: names('WebService ManagedResource') } },
    ],
  },
  {
    name: 'Jackson',
    enabledBy: { packages: ['{com.fasterxml,tools}.jackson.**'] },
    callbacks: [{ kinds: ['method'], holder: { decorators: ['JsonPOJOBuilder'] } }],
  },
];

/** Small interfaces. Kotlin marks its overrides, so only Java needs these. */
export const KNOWN_BASES: readonly KnownBase[] = [
  { packages: ['java.util'], names: ['Comparator'], calls: names('compare reversed thenComparing*') },
  { packages: ['java.util'], names: ['Iterator'], calls: names('hasNext next remove forEachRemaining') },
  { packages: ['java.util'], names: ['Callable'], calls: ['call'] },
  {
    packages: ['java.util'],
    names: names('{,Bi}{Function,Consumer,Predicate} Supplier'),
    calls: names('apply accept test get compose andThen and or negate'),
  },
  { packages: ['org.springframework.validation'], names: ['Validator'], calls: names('supports validate*') },
  { packages: ['org.springframework.format'], names: ['Formatter'], calls: names('parse print') },
  { packages: ['org.springframework.core.convert'], names: ['Converter'], calls: names('convert andThen') },
  { packages: ['org.springframework.boot'], names: names('{CommandLine,Application}Runner'), calls: ['run'] },
];
