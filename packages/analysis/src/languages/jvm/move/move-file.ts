// Moves a Kotlin or Java file: its package line, the imports of it, and those that its old neighbours did not need.

import { type Move, refuse } from '../../../edit/move/move.ts';
import { type EditedFile, wordPattern } from '../../../edit/text/edited-file.ts';
import { contains, spanFrom } from '../../../edit/text/spans.ts';
import type { SourceFile, SymbolId } from '../../../graph/resolve/program.ts';
import { facadeName } from '../jvm-names.ts';
import { reviewNewOverrides, widenAccess } from './access.ts';
import { unqualifiedUses } from './bare-names.ts';
import { reviewDiscovery } from './discovery.ts';
import { JvmImports } from './imports.ts';
import { checkFile, checkPackages, packageFor, reviewNames } from './packages.ts';

export async function moveJvmFile(move: Move): Promise<void> {
  const { from, to, graph } = move;
  const { program } = graph;
  checkFile(move);
  const [old, home] = [from.facts.packageName, packageFor(move)];
  const files = move.files;
  const isVisible = (symbol: SymbolId) => program.definition(symbol).visibility !== 'private';
  const namesOf = (file: SourceFile) =>
    program
      .topLevel(file)
      .filter(isVisible)
      .map((it) => program.definition(it).name);
  /** The new simple name of each thing that other files know it by. */
  const names = new Map(namesOf(from).map((it) => [it, it]));
  const hasFacade =
    from.language === 'kotlin' &&
    program.topLevel(from).some((it) => /function|variable/.test(program.definition(it).kind));
  if (hasFacade) names.set(facadeName(from), facadeName({ ...from, path: to }));
  const neighbours = files.filter((it) => it !== from && it.facts.packageName === old);
  /** The file is its whole package, before and after. */
  const isRenaming = home !== '' && neighbours.length === 0 && !files.some((it) => it.facts.packageName === home);
  if (old !== home) {
    await checkPackages(move, home, neighbours);
    await widenAccess(move, neighbours);
    reviewNewOverrides(move, home);
  }

  for (const file of files) {
    const text = graph.texts.read(file.path);
    if (file !== from && ![...names.keys(), `${old}.*`].some((it) => text.includes(it))) continue;
    const edited = await move.open(file.path);
    const imports = new JvmImports(file, edited);
    const own = file === from ? home : file.facts.packageName;
    const importFrom = (packageName: string, name: string) => {
      if (!packageName)
        refuse(
          `${move.show(file.path)} would have to import ${name} from the default package`,
          'choose a named package, or move both',
        );
      imports.add(`${packageName}.${name}`);
    };
    const used =
      old === home ? new Set<string>() : unqualifiedUses(move, file, edited, file === from ? neighbours : [from]);
    const wildcards = file.facts.imports
      .filter(({ name }) => name === '*')
      .map(({ specifier }) => (specifier === old && isRenaming ? home : specifier));
    // In Java, a name that two wildcards offer is an error.
    const hasWildcard = (it: string) =>
      wildcards.includes(it) && (file.language === 'kotlin' || wildcards.length === 1);
    const targets = graph.importTargets(file);
    let isUser = file === from || used.size > 0;
    file.facts.imports.forEach((binding, at) => {
      const { specifier, name, alias } = binding;
      const target = targets[at]!;
      const [head = '', ...rest] = specifier.slice(old ? old.length + 1 : 0).split('.');
      const isInScope = (it: string) =>
        (it === `${own}.${name}` || (it === `${home}.${name}` && hasWildcard(home))) &&
        alias === name &&
        !edited.slice(binding).includes(' static ');
      if (name === '*' && specifier === old && neighbours.length === 0 && old !== home) {
        if (isRenaming) imports.replace(binding, home);
        else imports.remove(binding);
      } else if (target.kind === 'files' && target.files.includes(from) && names.has(head)) {
        const moved = [home, names.get(head), ...rest].filter(Boolean).join('.');
        isUser = true;
        if (moved === specifier) return;
        // Overloads of a function may be in several files.
        if (target.files.length > 1 && rest.length === 0) imports.add(moved + (alias === name ? '' : ` as ${alias}`));
        else if (isInScope(moved)) imports.remove(binding);
        else if (!home) importFrom(home, head);
        else imports.replace(binding, moved);
      } else if (file === from && old !== home && isInScope(specifier)) imports.remove(binding);
    });
    const [source, isSeen] = file === from ? [old, old === home] : [home, own === home || old === home];

    for (const name of isSeen || hasWildcard(source) ? [] : used)
      importFrom(source, file === from ? name : (names.get(name) ?? name));
    if (file === from && old !== home) imports.setPackage(home);
    const hasRival = neighbours.some((it) => namesOf(it).some((name) => names.has(name) && /^[A-Z]/.test(name)));
    if (isUser || !hasRival) rewriteQualified(file, edited, names, old, home);
    imports.close();
  }
  reviewNames(move, names, old, home);
  if (old !== home) await reviewDiscovery(move, [...names.keys()], old, home);
}

/** Outside imports and strings. Doc comments link by these names too. */
function rewriteQualified(
  { facts, language }: SourceFile,
  file: EditedFile,
  names: ReadonlyMap<string, string>,
  old: string,
  home: string,
): void {
  const rewrite = (written: string, name: string) => {
    for (const { index } of written === name ? [] : file.text.matchAll(wordPattern(written))) {
      const isInString =
        file.code[index] !== file.uncommented[index] ||
        /^[^"]*(?:"[^"]*"[^"]*)*"[^"]*$/.test(file.text.slice(file.lineStart(index), index));
      if (!isInString && !facts.imports.some((it) => contains(it, index))) file.replace(spanFrom(index, written), name);
    }
  };
  for (const [name, newName] of names) {
    if (old) rewrite(`${old}.${name}`, home ? `${home}.${newName}` : newName);
    if (language === 'java') rewrite(name, newName);
  }
}
