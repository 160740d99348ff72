// Whether a name that nothing binds in a Go package is a fault.
import { Use } from '@reforge/parser/internal';
import { folderOf } from '../../base/paths.ts';
import type { ValidationRules } from '../contract/validation.ts';

export const judgeUnbound: ValidationRules['judgeUnbound'] = (graph, { file, name, offset, use, clue }) => {
  const { imports } = file.facts;
  const text = graph.texts.read(file.path);
  const rest = text.slice(offset + name.length, offset + name.length + 2);
  // The key of a literal may be a field of an outside type.
  if (/^(?:_|true|false|nil|iota)$/.test(name) || /^:[^=]/.test(rest)) return undefined;
  const targets = graph.importTargets(file);
  const outside = imports.filter((it, at) => !('files' in targets[at]!) && it.alias === '');
  if (outside.some((it) => it.name === '*') && /^\p{Lu}/u.test(name)) return undefined;
  // An outside package may have any name, but an import that nothing else uses must be it.
  const isUsed = (specifier: string) =>
    specifier
      .split(/[/.-]/)
      .some((it) => it !== name && new RegExp(`(?<![\\w./"])${it.replace(/\W/g, '')}\\.[A-Z]`).test(text));
  const mayBeIt = ({ specifier }: (typeof imports)[number]) =>
    specifier.endsWith(name) || (specifier.includes('.') && (specifier.includes(name) || !isUsed(specifier)));
  if ((use === Use.Qualifier || rest.startsWith('.')) && outside.some(mayBeIt)) return undefined;
  const neighbours = graph.tree.filesIn(folderOf(file.path)).filter((it) => it.endsWith('.go'));
  const isPartial = neighbours.some((path) => {
    const facts = graph.program.fileAt(path)?.facts;
    return !facts || facts.gaps.length > 0 || facts.directives.some((it) => it.startsWith('go:generate'));
  });
  if (isPartial && clue !== 'was bound') return { doubt: 'a file of the package is generated, or could not be read' };
  return { doubt: graph.program.byName.has(name) && !clue ? 'another build may have it' : undefined };
};
