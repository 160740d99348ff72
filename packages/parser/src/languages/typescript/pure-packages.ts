// The functions of well-known packages, and of the language, whose calls only make a value.
// Builders of tables, routes and GraphQL documents are left out: tools read those declarations although no code does.

/**
 * Each pattern is for the whole path from the import to what is called, with `()` for a call on the way:
 * `z.object().extend`. A default import and a namespace add nothing to the path. None of these calls a function that
 * it is given, but for those in `CALLS_BACK`.
 */
const PACKAGES: [specifiers: RegExp, paths: RegExp][] = [
  [/react|preact(?:\/compat)?/, /forwardRef|memo|lazy|cache|createContext|createElement|createRef|cloneElement|h/],
  [
    /react-native/,
    /StyleSheet\.(?:create|flatten|compose)|Platform\.select|Dimensions\.get|Animated\.createAnimatedComponent/,
  ],
  [/react-redux/, /connect(?:\(\))?|use(?:Dispatch|Selector|Store)\.withTypes/],
  [/react-router(?:-dom)?|next\/router/, /withRouter/],
  [/mobx-react(?:-lite)?/, /observer/],
  [/prop-types/, /(?:PropTypes\.)?(?:shape|exact|oneOf|oneOfType|arrayOf|objectOf|instanceOf)/],
  [/next\/dynamic|@loadable\/component/, /(?:)/],
  [/vue/, /ref|shallowRef|reactive|shallowReactive|readonly|computed|markRaw|h|define(?:Async)?Component/],
  [/vue-router/, /useRoute|useRouter/],
  [/pinia/, /defineStore/],
  [/svelte\/store/, /writable|readable|derived/],
  [/solid-js/, /createContext|createSignal|lazy/],
  [/@angular\/core/, /InjectionToken|signal|computed/],
  [/@preact\/signals(?:-react|-core)?/, /signal|computed/],
  [/jotai|nanostores/, /atom/],
  [/zustand(?:\/vanilla)?/, /(?:create|createStore)?(?:\(\))?/],
  [
    /@reduxjs\/toolkit(?:\/query(?:\/react)?)?|redux|reselect/,
    /create(?:Action|AsyncThunk|Selector|Slice|Api|EntityAdapter)|combineReducers|fetchBaseQuery/,
  ],
  [/@tanstack\/(?:\w+-query|query-core)/, /QueryClient|(?:query|infiniteQuery|mutation)Options/],
  [/@tanstack\/\w+-table/, /createColumnHelper(?:\(\)\.(?:accessor|display|group))?/],
  [/lodash(?:-es)?|underscore|es-toolkit(?:\/compat)?|throttle-debounce/, /debounce|throttle|memoize|once/],
  [/lodash(?:-es)?[./](?:debounce|throttle|memoize|once)(?:\.js)?|debounce|memoize-one/, /(?:)/],
  [/axios|ky/, /create/],
  [/class-variance-authority|cva|tailwind-variants/, /(?:cva|tv)(?:\(\))?|cx/],
  [/clsx|classnames|tailwind-merge/, /|clsx|twMerge|twJoin|extendTailwindMerge/],
  [
    /styled-components(?:\/native|\/macro)?|@emotion\/(?:styled|native)/,
    /(?:styled)?(?:\.?\w+)?(?:\(\)|\.attrs|\.withConfig)*/,
  ],
  [/@emotion\/react/, /css|keyframes/],
  [/@mui\/(?:material(?:\/styles)?|system|styles)/, /styled(?:\(\))?|createTheme|makeStyles|alpha|css|keyframes/],
  [/framer-motion|motion\/react/, /motion(?:\.create)?/],
  [/lucide-react/, /createLucideIcon/],
  // A schema is only a value until something is checked with it, or it is entered in a registry.
  [
    /zod(?:\/v[34]|\/mini)?|yup|joi|@hapi\/joi|valibot|superstruct|@sinclair\/typebox/,
    /(?!.*\b(?:(?:safe)?(?:[pP]arse|[dD]ecode|[eE]ncode)\w*|spa|validate\w*|isValid\w*|is|assert|attempt|cast|create|mask|config|register|meta|openapi|add\w*|[sS]et[A-Z]\w*|\w+Registry|implement)\b).+/,
  ],
  [/(?:node:)?path/, /(?:(?:posix|win32)\.)?\w+/],
  [/(?:node:)?url/, /URL|URLSearchParams|fileURLToPath|pathToFileURL/],
  [/(?:node:)?util/, /promisify|Text(?:En|De)coder/],
  [/(?:node:)?os/, /homedir|tmpdir|platform|arch/],
  [/(?:node:)?module/, /createRequire/],
  [/(?:node:)?events/, /|EventEmitter/],
  [/(?:node:)?async_hooks/, /AsyncLocalStorage/],
  [/debug/, /(?:)/],
  // Svelte's runes, which need no import.
  [/(?:)/, /\$state(?:\.raw)?|\$derived(?:\.by)?/],
  // Globals.
  [
    /(?:)/,
    /Map|Set|WeakMap|WeakSet|RegExp|(?:Type|Range)?Error|Date(?:\.(?:now|parse|UTC)|\(\)\.(?:get|to)\w+)?|URL|URLSearchParams|AbortController|Array(?:\.(?:from|of|isArray))?|Symbol(?:\.for)?|String(?:\.\w+)?|Number(?:\.\w+)?|BigInt|Boolean|parseInt|parseFloat|(?:en|de)codeURI\w*|\w+\dArray|Text(?:En|De)coder|Object\.(?:freeze|assign|create|keys|values|entries|fromEntries)|Math\.\w+|JSON\.(?:parse|stringify)|Intl\.\w+(?:\(\)\.format)?|Buffer\.(?:from|alloc)|process\.cwd|Deno\.env\.get/,
  ],
];

/** The argument that a function calls before it returns. */
const CALLS_BACK: [RegExp, number][] = [
  [/^zustand/, 0],
  [/^ (?:Array\.from|JSON\.\w+)$/, 1],
];

const PATTERNS = PACKAGES.map((patterns) => patterns.map(({ source }) => new RegExp(`^(?:${source})$`)));

/** `specifier` is empty for a global. */
export function isPureFunction(specifier: string, path: string): boolean {
  return PATTERNS.some(([specifiers, paths]) => specifiers!.test(specifier) && paths!.test(path));
}

export function argumentCalledBy(specifier: string, path: string): number | undefined {
  return CALLS_BACK.find(([name]) => name.test(`${specifier} ${path}`))?.[1];
}
