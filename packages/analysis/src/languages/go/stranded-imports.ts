// Imports that a deletion leaves unused, which Go refuses to compile.
import { DefinitionFlag, Op } from '@reforge/parser/internal';
import { append, groupBy, memoize } from '../../base/collections.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import type { StrandedImport } from '../../graph/resolve/resolver.ts';
import { packagePattern } from '../contract/loading.ts';
import type { BoundImport, Imports } from './imports.ts';
import { isTestFile } from './modules.ts';
import type { Packages } from './packages.ts';

/** Standard packages that register something when they are loaded. */
export const REGISTERING = /^(?:image\/(?:png|gif|jpeg)|crypto\/(?:md5|sha\d+)|net\/http\/pprof|expvar)$/;

/** Loading these changes nothing outside themselves. */
export const INERT = packagePattern(
  `golang.org/x/sync golang.org/x/exp golang.org/x/time golang.org/x/term golang.org/x/sys golang.org/x/text
   golang.org/x/oauth2 golang.org/x/net/html golang.org/x/crypto/bcrypt gopkg.in/yaml go.uber.org/zap
   go.uber.org/multierr github.com/pkg/errors github.com/stretchr/testify github.com/google/uuid github.com/google/go-cmp
   github.com/sirupsen/logrus github.com/rs/zerolog github.com/spf13/cobra github.com/spf13/pflag github.com/samber/lo
   github.com/gorilla/mux github.com/go-chi/chi github.com/gin-gonic/gin github.com/labstack/echo
   github.com/spf13/cast github.com/dustin/go-humanize github.com/shopspring/decimal github.com/gorilla/websocket
   github.com/gogf/gf/v2/container github.com/gogf/gf/v2/encoding github.com/gogf/gf/v2/errors
   github.com/gogf/gf/v2/text github.com/gogf/gf/v2/util/gconv`,
);

export class StrandedImports {
  readonly #imports: Imports;
  readonly #packages: Packages;
  readonly #files: readonly SourceFile[];
  #importers: Map<string, { file: SourceFile }[]> | undefined;

  constructor(imports: Imports, packages: Packages, files: readonly SourceFile[]) {
    this.#packages = packages;
    this.#imports = imports;
    this.#files = files;
  }

  find(file: SourceFile, isRemoved: (offset: number) => boolean): StrandedImport[] {
    return this.#uses(file)
      .filter(({ offsets }) => offsets.every((offset) => isRemoved(offset)))
      .map(({ index, name }) => ({ index, name, mayHaveEffect: this.#mayHaveEffect(file, index) }));
  }

  /** Each import that the file uses, and where. */
  readonly #uses = memoize((file: SourceFile) => {
    const { expressions, facts } = file;
    const byQualifier = new Map<number, number[]>();
    for (let row = 0; row < facts.references.count; row++) {
      const expr = facts.references.expr(row);
      const isQualified = expressions.op(expr) === Op.Member && expressions.op(expressions.object(expr)) === Op.Name;
      if (isQualified) append(byQualifier, expressions.object(expr), facts.references.offset(row));
    }
    return [...byQualifier].flatMap(([qualifier, offsets]) => {
      const name = expressions.name(qualifier);
      const index = this.#indexOf(file, name);
      return index < 0 ? [] : { index, name, offsets };
    });
  });

  /** An outside package's name need not be the end of its path, as in `go-yaml` or `yaml.v3`. */
  #indexOf(file: SourceFile, name: string): number {
    const bound = this.#imports.of(file);
    const exact = bound.findIndex((it) => it.name === name);
    if (exact >= 0 || this.#packages.declared(this.#packages.of(file), name).length > 0) return exact;
    return file.facts.imports.findIndex(({ specifier, alias }, index) => {
      const isGuessed =
        !alias && bound[index]!.location.kind === 'external' && !file.facts.names.includes(bound[index]!.name);
      return (
        isGuessed &&
        specifier.split('/').slice(-2).join('').replace(/\W/g, '').toLowerCase().includes(name.toLowerCase())
      );
    });
  }

  /** Without its last import, a package's `init` no longer runs. */
  #mayHaveEffect(file: SourceFile, index: number): boolean {
    const { specifier } = file.facts.imports[index]!;
    if (!mayInitialise(this.#imports.of(file)[index]!, specifier)) return false;
    this.#importers ??= groupBy(
      this.#files.flatMap((it) => it.facts.imports.map(({ specifier: path }) => ({ file: it, path }))),
      ({ path }) => path,
    );
    const stays = (other: SourceFile) => other !== file && (isTestFile(file.path) || !isTestFile(other.path));
    return !this.#importers.get(specifier)!.some((it) => stays(it.file));
  }
}

function mayInitialise({ location, home }: BoundImport, specifier: string): boolean {
  if (!home) return location.kind === 'standard' ? REGISTERING.test(specifier) : !INERT.test(specifier);
  return home.built.some(
    ({ facts }) =>
      facts.definitions.some(({ name, flags }) => name === 'init' || flags & DefinitionFlag.Effect) ||
      facts.imports.some(({ alias, specifier: path }) => alias === '_' && path !== 'embed' && path !== 'unsafe'),
  );
}
