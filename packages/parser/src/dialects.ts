// Which files the parser reads, and as what. Importing this loads no grammar and no extractor.

export const LANGUAGES = ['typescript', 'javascript', 'python', 'go', 'kotlin', 'java', 'rust'] as const;
/** A language that is read. */
export type Language = (typeof LANGUAGES)[number];

const DIALECTS = {
  typescript: { language: 'typescript', extensions: ['ts', 'mts', 'cts'], loadsByPath: true },
  tsx: { language: 'typescript', extensions: ['tsx'], loadsByPath: true },
  javascript: { language: 'javascript', extensions: ['js', 'jsx', 'mjs', 'cjs'], loadsByPath: true },
  vue: { language: 'javascript', extensions: ['vue'], loadsByPath: true },
  svelte: { language: 'javascript', extensions: ['svelte'], loadsByPath: true },
  astro: { language: 'javascript', extensions: ['astro'], loadsByPath: true },
  python: { language: 'python', extensions: ['py', 'pyi'], loadsByPath: true },
  kotlin: { language: 'kotlin', extensions: ['kt', 'kts'] },
  java: { language: 'java', extensions: ['java'] },
  go: { language: 'go', extensions: ['go'] },
  rust: { language: 'rust', extensions: ['rs'] },
} as const satisfies Record<string, { language: Language; extensions: readonly string[]; loadsByPath?: true }>;

/** A way of reading a file: a grammar and an extractor. A language may have several. */
export type Dialect = keyof typeof DIALECTS;
export const ALL_DIALECTS = Object.keys(DIALECTS) as Dialect[];

/** Of the files that a command or a loader may be given by their path, without being compiled into a program first. */
export const SCRIPT_EXTENSIONS = Object.values(DIALECTS).flatMap((it) => ('loadsByPath' in it ? it.extensions : []));

const BY_EXTENSION = new Map<string, Dialect>(
  Object.entries(DIALECTS).flatMap(([dialect, { extensions }]) => extensions.map((it) => [it, dialect as Dialect])),
);

export function dialectOf(file: string): Dialect | undefined {
  const dot = file.lastIndexOf('.');
  return dot < 0 ? undefined : BY_EXTENSION.get(file.slice(dot + 1));
}

export function extensionsOf(...dialects: Dialect[]): string[] {
  return dialects.flatMap((it) => DIALECTS[it].extensions);
}

export function languageOf(dialect: Dialect): Language {
  return DIALECTS[dialect].language;
}
