// The annotations on methods' parameters, by which a container can find a method that has none itself.
import { Use } from '@reforge/parser/internal';
import { referencedName } from '../../graph/links.ts';
import type { SourceFile, SymbolId } from '../../graph/resolve/program.ts';

export function parameterAnnotations(file: SourceFile): { method: SymbolId; name: string }[] {
  const { references, definitions } = file.facts;
  const found: { method: SymbolId; name: string }[] = [];
  for (let row = 0; row < references.count; row++) {
    if (references.use(row) !== Use.Decorator) continue;
    const [owner, offset] = [references.owner(row), references.offset(row)];
    const definition = definitions[owner];
    if (definition?.kind === 'method' && offset > definition.nameStart && offset < definition.signatureEnd)
      found.push({ method: file.firstSymbol + owner, name: referencedName(file, row) });
  }
  return found;
}
