// What finds, configures or stores a JVM class by its package, with no import that a move could rewrite.

import escapeRegExp from 'escape-string-regexp';
import { baseName, folderOf, joinPath, withoutExtension } from '../../../base/paths.ts';
import type { Move } from '../../../edit/move/move.ts';
import { reviewMatches } from '../../../edit/move/old-place.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { startsOf } from '../class-loading.ts';
import { isUnder } from '../jvm-names.ts';

/** These search the package of the class that they stand on, and those below it. */
const SCANS =
  /@(?:SpringBootApplication|ComponentScan|EntityScan|EnableAutoConfiguration|ConfigurationPropertiesScan|MapperScan)\b/;
/** What such a search takes, and the tests that look upwards for its start. */
const SCANNED =
  /@(?:Component|Service|Repository|(?:Rest)?Controller(?:Advice)?|Configuration(?:Properties)?|Entity|Embeddable|Document|Converter|Aspect|Mapper|Named|SpringBootTest|(?:WebMvc|DataJpa|WebFlux)Test)\b|(?:extends|:)\s+\w*Repository</;
const STORES_CLASS_NAMES = /\bObjectInputStream\b|\bId\.(?:MINIMAL_)?CLASS\b|\b(?:activate|enable)DefaultTyping\b/;

/** `names` are those that the file declares. */
export async function reviewDiscovery(move: Move, names: readonly string[], old: string, home: string): Promise<void> {
  const { graph, from, to } = move;
  const textOf = ({ path }: { path: string }) => graph.texts.read(path);
  reviewScanners(move, (it) => (it === from ? home : it.facts.packageName));
  // A package that is named in a string is searched, logged, woven or kept.
  for (const [name, other] of [
    [old, home],
    [home, old],
  ] as const) {
    const left = startsOf(name).filter((it) => it !== '' && !isUnder(it, other));
    if (left.length === 0) continue;
    const pattern = new RegExp(
      `(?<![\\w/]|(?<!level)\\.)(?:${left.map(escapeRegExp).join('|')})(?=\\."|\\.\\.?\\*|(?<=\\.\\w+)(?:["',=<]|\\s*$))`,
      'gm',
    );
    reviewMatches(move, left[0]!.split('.').at(-1)!, pattern, (match, path, offset) => {
      const line = textOf({ path }).slice(textOf({ path }).lastIndexOf('\n', offset) + 1, offset);
      const isDeclaration =
        /^\s*(?:package|import|exports|opens|group|namespace|applicationId)\b|<(?:groupId|artifactId)>|Automatic-Module-Name/.test(
          line,
        );
      return isDeclaration
        ? undefined
        : `${match} names a package that ${baseName(from.path)} ${name === old ? 'leaves' : 'enters'}`;
    });
  }
  const annotationsIn = (folder: string) =>
    textOf({ path: joinPath(folder, 'package-info.java') })
      .match(/^@(?!\w*(?:Null|Nonnull|CheckReturn|Suppress)).*/gm)
      ?.join() ?? '';
  if (annotationsIn(folderOf(from.path)) !== annotationsIn(folderOf(to)))
    move.reviewFile('the two packages are annotated differently in their package-info.java');
  await reviewClassNames(move, names, old, home);
}

/** `packageAfter` gives each file's package once the move is made. */
export function reviewScanners(move: Move, packageAfter: (file: SourceFile) => string): void {
  const files = move.files.filter(({ project }) => project === move.from.project);
  const textOf = ({ path }: SourceFile) => move.graph.texts.read(path);
  for (const scanner of files.filter((it) => it.role !== 'test' && SCANS.test(textOf(it)))) {
    const odd = files.find(
      (it) =>
        isUnder(scanner.facts.packageName, it.facts.packageName) !== isUnder(packageAfter(scanner), packageAfter(it)) &&
        SCANNED.test(textOf(it)),
    );
    if (odd)
      move.review(
        scanner.path,
        textOf(scanner).search(SCANS),
        `this searches its own package, which ${move.show(odd.path)} would leave or enter`,
      );
  }
}

/** Where the qualified names of the file's classes are asked for, or kept. */
export async function reviewClassNames(move: Move, names: readonly string[], old: string, home: string): Promise<void> {
  const { graph, from } = move;
  const { code } = await move.open(from.path);
  const files = move.files.filter(({ project }) => project === from.project);
  const textOf = ({ path }: SourceFile) => graph.texts.read(path);
  for (const { index } of code.matchAll(
    /^(?!.*(?:[lL]og|Exception)).*\bgetClass\(\)\.get(?:Canonical|Type)?Name\(\)/gm,
  ))
    move.review(from.path, index, `this would give a name in ${home}`);
  for (const path of names.flatMap((name) => graph.tree.named(`${old}.${name}`)))
    move.review(path, 0, `this file is named after a class that is now in ${home}`);
  const stem = withoutExtension(baseName(from.path));
  for (const path of graph.tree.paths.filter((it) => it.includes(`/resources/${old.replaceAll('.', '/')}/${stem}.`)))
    move.review(path, 0, `this resource is found by the package of ${stem}`);
  const storer =
    /\b(?:Serializable|Externalizable|JsonTypeInfo)\b/.test(code) &&
    files.find((it) => it.role !== 'test' && STORES_CLASS_NAMES.test(textOf(it)));
  if (storer)
    move.review(
      storer.path,
      textOf(storer).search(STORES_CLASS_NAMES),
      `stored data may name ${stem} by its old package`,
    );
  for (const file of files.filter(({ facts }) => names.some((it) => facts.names.includes(it))))
    for (const { 1: name, index } of textOf(file).matchAll(
      /(?<!getLogger\(|getLog\(|forName\()\b(\w+)(?:\.class\.get(?:Canonical|Type)?Name\(\)|::class\.(?:qualifiedName|java\.name))/g,
    ))
      if (names.includes(name!)) move.review(file.path, index, `this would give ${home}.${name}`);
}
