// Follows the parameters into the body of a declaration: renames their uses, and refuses what would change a name's meaning.
import { ReforgeError } from '@reforge/host/internal';
import type { BareName, Local, Signatures } from '@reforge/parser/internal';
import { bindingsOf } from '../../edit/references.ts';
import { OTHER_NAME } from '../../edit/rename/refusals.ts';
import { beginningIn, contains, spanFrom } from '../../edit/text/spans.ts';
import type { Member } from './members.ts';
import { cannotChange } from './request.ts';
import { isInOrder, type Slot } from './slots.ts';
import { signatureRulesOf, type Workbench } from './workbench.ts';

/** It is asked after the calls are rewritten, since a use in an argument that goes is none. */
export async function rewriteBody(bench: Workbench, member: Member): Promise<void> {
  const body = new Body(bench, member, await bench.syntaxOf(member.file));
  body.assertRemovedAreUnused();
  body.assertDefaultsFollow();
  for (const slot of member.slots.filter(({ name, old }) => name !== old?.name)) {
    body.assertNameIsFree(slot);
    if (slot.old) body.rename(slot);
  }
  body.noteReflection();
}

class Body {
  readonly #bench: Workbench;
  readonly #member: Member;
  readonly #syntax: Signatures;
  /** All that the parameters could hide. */
  readonly #names: BareName[];

  constructor(bench: Workbench, member: Member, syntax: Signatures) {
    this.#bench = bench;
    this.#member = member;
    this.#syntax = syntax;
    const { graph } = bench;
    const { parameters, end } = member.syntax;
    // A constructor's parameters may be seen by the initialisers of its class.
    const isHeader = graph.program.definition(member.symbol).kind === 'constructor' && end === parameters.end + 1;
    const last = isHeader ? graph.program.definition(graph.program.parent(member.symbol)).end : end;
    this.#names = beginningIn(syntax.names, { start: parameters.start, end: last }).filter((it) => this.#counts(it));
  }

  assertRemovedAreUnused(): void {
    const { parameters, slots, symbol, file } = this.#member;
    for (const parameter of parameters.filter((it) => !slots.some(({ old }) => old === it))) {
      if (parameter.isField) throw this.#isField(parameter.name, 'remove_dead_code');
      const uses = beginningIn(this.#syntax.locals, parameter).flatMap((it) => it.uses);
      const use = uses.find((it) => this.#counts(it));
      if (!use) continue;
      const problem = `${this.#bench.describe(symbol)} uses ${use.name} at ${this.#bench.placeOf(file, use.start)}`;
      throw new ReforgeError('PARAMETER_IN_USE', problem, 'take that use out first');
    }
  }

  /** A default may use the parameters before it. */
  assertDefaultsFollow(): void {
    const { slots, symbol } = this.#member;
    for (const [at, { old, name }] of slots.entries()) {
      if (!old?.default) continue;
      const used = beginningIn(this.#names, old.default).flatMap(({ local }) => local ?? []);
      const later = slots
        .slice(at + 1)
        .find((it) => it.old && it.old.start < old.start && used.some(({ start }) => contains(it.old!, start)));
      if (later)
        throw cannotChange(
          `in ${this.#bench.describe(symbol)}, the default of ${name} uses ${later.name}`,
          `keep ${later.name} before it`,
        );
    }
  }

  assertNameIsFree(slot: Slot): void {
    const { slots, syntax, symbol, file } = this.#member;
    const receivers = syntax.parameters.items.filter(({ kind }) => kind === 'receiver');
    if ([...slots, ...receivers].some((it) => it !== slot && it.name === slot.name))
      throw new ReforgeError(
        'NAME_COLLISION',
        `${this.#bench.describe(symbol)} has a parameter ${slot.name} already`,
        OTHER_NAME,
      );
    const leaving = new Set(slots.filter(({ name, old }) => old && name !== old.name).map((it) => this.#localOf(it)));
    const isOutOfSight = (it: BareName) =>
      !it.local && signatureRulesOf(file).defaults !== 'anywhere' && contains(syntax.parameters, it.start);
    const clash = this.#names.find(
      (it) => it.name === slot.name && !(it.local && leaving.has(it.local)) && !isOutOfSight(it),
    );
    if (!clash) return;
    const problem = `at ${this.#bench.placeOf(file, clash.start)}, ${slot.name} means something else already`;
    throw new ReforgeError('NAME_CAPTURED', problem, OTHER_NAME);
  }

  rename(slot: Slot): void {
    const { file } = this.#member;
    const { name, nameStart, isField } = slot.old!;
    if (isField) throw this.#isField(name, 'rename_symbol');
    if (nameStart === undefined) throw cannotChange(`${name} is a pattern, and has no name`);
    const edits = this.#bench.editsOf(file);
    edits.replace(spanFrom(nameStart, name), slot.name);
    for (const use of this.#localOf(slot)?.uses ?? []) {
      if (use.start === nameStart || !this.#counts(use)) continue;
      edits.replace(use, use.form === 'shorthand' ? `${name}: ${slot.name}` : slot.name);
      if (use.form === 'unsure' && !signatureRulesOf(file).takesLambda(use.local!.type))
        this.#bench.doubt(file, use.start, `${name} was renamed here, but may be a key, a label or something else`);
    }
  }

  noteReflection(): void {
    const { file, slots } = this.#member;
    const { byName, byPosition } = signatureRulesOf(file).reflection;
    const isRenamed = slots.some(({ name, old }) => name !== old?.name);
    const reads = (name: string) =>
      isInOrder(this.#member) ? isRenamed && byName.test(name) : byName.test(name) || byPosition.test(name);
    for (const { name, start } of this.#names.filter((it) => !it.local && reads(it.name)))
      this.#bench.doubt(file, start, `${name} may read the parameters without naming them`);
  }

  #localOf({ old }: Slot): Local | undefined {
    return beginningIn(this.#syntax.locals, old!).find(({ start }) => start === old!.nameStart);
  }

  /** False if it goes, or is known to be no variable. */
  #counts({ start, form, local }: BareName): boolean {
    const { file } = this.#member;
    const isOther =
      form === 'unsure' &&
      !signatureRulesOf(file).takesLambda(local?.type) &&
      bindingsOf(this.#bench.graph, file).has(start);
    return !isOther && !this.#bench.isDropped(file, start);
  }

  #isField(name: string, tool: string): ReforgeError {
    return cannotChange(
      `in ${this.#bench.describe(this.#member.symbol)}, ${name} declares a field too`,
      `use ${tool} on the field`,
    );
  }
}
