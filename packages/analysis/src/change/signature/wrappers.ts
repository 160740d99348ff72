// Recognises a decorator of the repository's own that hands on whatever arguments it is given.
import type { BareName, Signatures } from '@reforge/parser/internal';
import { beginningIn, contains } from '../../edit/text/spans.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { signatureRulesOf, type Workbench } from './workbench.ts';

const CONTEXT = 100;

/** `user` is the file in which it decorates something. */
export async function handsArgumentsOn(bench: Workbench, user: SourceFile, decorator: string): Promise<boolean> {
  const { program } = bench.graph;
  const [symbol, namesake] = program.byName.get(decorator) ?? [];
  if (symbol === undefined || namesake !== undefined || program.fileOf(symbol).family !== user.family) return false;
  const file = program.fileOf(symbol);
  const syntax = await bench.syntaxOf(file);
  const [wrapped, other] = (await bench.functionsOf(symbol))[0]?.parameters.items ?? [];
  const uses = wrapped && !other ? beginningIn(syntax.locals, wrapped)[0]?.uses.slice(1) : undefined;
  const text = bench.textOf(file);
  const isHarmless = (use: BareName) =>
    signatureRulesOf(file).isNeverCalled(
      text.slice(Math.max(use.start - CONTEXT, 0), use.start),
      text.slice(use.end, use.end + CONTEXT),
    ) || isForwardingCall(text, syntax, use);
  return uses !== undefined && uses.length > 0 && uses.every(isHarmless);
}

/** Whether a wrapper calls it with its own parameters, which are variadic and which it uses for nothing else. */
function isForwardingCall(text: string, { calls, functions, locals }: Signatures, { start }: BareName): boolean {
  const passed = calls.find(({ callee }) => callee === start)?.arguments.items;
  const taken = functions.findLast((it) => contains(it, start))?.parameters.items ?? [];
  const variadic = taken.filter(({ kind }) => kind === 'rest' || kind === 'keywords');
  const fixed = taken.filter((it) => !variadic.includes(it));
  const written = passed?.map((it) => text.slice(it.start, it.end).replace(/^\W+/, ''));
  const isOnlySpread = (use: BareName) => use.role === 'declaration' || /[*.]/.test(text[use.start - 1]!);
  return (
    variadic.length === 2 &&
    fixed.every(({ name }) => /^(?:self|cls)$/.test(name)) &&
    written?.join() === taken.map(({ name }) => name).join() &&
    variadic.every((it) => beginningIn(locals, it)[0]?.uses.every(isOnlySpread))
  );
}
