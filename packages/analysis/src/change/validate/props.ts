// Tags whose attributes no longer fit the props of their component. The props' types are not checked.
import type { Attribute, Tag } from '@reforge/parser/internal';
import { closure } from '../../base/collections.ts';
import { ownerAt } from '../../graph/bound-uses.ts';
import type { Comparison } from '../../graph/comparison.ts';
import type { Graph } from '../../graph/graph.ts';
import { isTypeKind, lineOf, NO_SYMBOL, type SourceFile, type SymbolId } from '../../graph/resolve/program.ts';
import type { Missed } from '../../languages/contract/faults.ts';
import { doubtAtSite } from './call-fit.ts';
import { type ComponentPlace, Components, type Props } from './components.ts';
import { rulesOf } from './rules.ts';
import { filesUsing, type ShapesOf } from './shapes.ts';

interface Misfit {
  prop: string;
  isMissing: boolean;
  at: number;
  doubt: string | undefined;
}

export function misfitProps(comparison: Comparison, shapesOf: ShapesOf): Missed[] {
  const { before, after, edited } = comparison;
  const [then, now] = [new Components(before, shapesOf), new Components(after, shapesOf)];
  const formerProps = ({ file, symbol }: ComponentPlace) => {
    if (symbol === NO_SYMBOL)
      return comparison.oldFile(file) && then.propsOf({ file: comparison.oldFile(file)!, symbol });
    const old = comparison.oldSymbol(symbol);
    return old === NO_SYMBOL ? undefined : then.propsOf({ file: before.program.fileOf(old), symbol: old });
  };
  const hasComponents = (file: SourceFile) => rulesOf(file).shapes?.components !== undefined;
  const homes = [...new Set([...edited, ...filesUsing(after, changedTypes(comparison))])].filter(hasComponents);
  const reshaped = homes
    .flatMap((file) => now.declaredIn(file))
    .filter((it) => formerProps(it) && JSON.stringify(formerProps(it)) !== JSON.stringify(now.propsOf(it)));
  const reshapedHomes = new Set(reshaped.map(({ file }) => file));
  const users = [
    ...filesUsing(
      after,
      closure(
        reshaped.map(({ symbol }) => symbol).filter((it) => it !== NO_SYMBOL),
        (it) => now.wrappersOf(it),
      ),
    ),
    ...reshaped.flatMap(({ file, symbol }) =>
      symbol === NO_SYMBOL ? rulesOf(file).shapes!.components!.usersOf(after, file) : [],
    ),
  ];

  return [...new Set([...edited, ...users])].filter(hasComponents).flatMap((file) => {
    const old = comparison.oldFile(file);
    const oldTags = (old && shapesOf(before, old)?.tags) ?? [];
    const written = new Set(oldTags.map(formOf));
    const wasMisfit = (tag: Tag, { prop, isMissing }: Misfit) =>
      oldTags.some((it) => {
        const place = it.name === tag.name ? then.at(old!, it) : undefined;
        const props = place && then.propsOf(place);
        return props && misfitsOf(it, props).some((other) => other.prop === prop && other.isMissing === isMissing);
      });
    return (shapesOf(after, file)?.tags ?? []).flatMap((tag) => {
      const isOld = written.has(formOf(tag));
      const place = isOld && reshaped.length === 0 ? undefined : now.at(file, tag);
      const props = place && (!isOld || reshapedHomes.has(place.file)) ? now.propsOf(place) : undefined;
      if (!place || !props) return [];
      const unchecked = place.doubt ?? rulesOf(file).shapes!.components!.whyTagMayFit(after, file, place.file);
      return misfitsOf(tag, props).flatMap((misfit): Missed | [] => {
        const { prop, isMissing, at } = misfit;
        const doubt = misfit.doubt ?? unchecked ?? doubtAtSite(after, file, at);
        // A doubtful tag says something only if the props changed under it.
        if ((doubt && !isBroughtBy(misfit, formerProps(place), props)) || wasMisfit(tag, misfit)) return [];
        const reason = `${tag.name} ${isMissing ? 'needs the' : 'has no'} prop ${prop}`;
        const found = { file: file.path, line: lineOf(file, at), symbol: tag.name, reason, cause: place.file.path };
        return { ...found, certainty: place.doubt ? 'name' : 'exact', ...(doubt && { doubt }) };
      });
    });
  });
}

function formOf({ name, attributes, hasSpread }: Tag): string {
  return `${name} ${hasSpread} ${attributes.map((it) => it.name)}`;
}

function misfitsOf({ attributes, hasSpread, at }: Tag, props: Props): Misfit[] {
  const untyped = props.isDeclared ? undefined : 'nothing checks its props';
  const whyTaken =
    (props.passesOn ? 'it falls through to the root element' : undefined) ??
    (props.isOpen ? 'the component may take other props than those that were read' : undefined) ??
    (hasSpread ? 'beside a spread of an unknown type, nothing checks it' : untyped);
  const unknown = attributes
    .filter((it) => !props.keys.some(({ name }) => fills(it, name)))
    .map(({ name, at, mayBeOther }) => {
      const doubt = whyTaken ?? (mayBeOther ? 'it may be meant for the framework' : undefined);
      return { prop: name, isMissing: false, at, doubt };
    });
  const missing = props.keys
    .filter(({ name, isRequired }) => isRequired && !attributes.some((it) => fills(it, name)))
    .map(({ name, hasDefault }) => {
      const doubt = hasSpread ? 'a spread may supply it' : hasDefault ? 'the component has a default for it' : untyped;
      return { prop: name, isMissing: true, at, doubt };
    });
  return [...unknown, ...missing];
}

function fills({ name, alias }: Attribute, prop: string): boolean {
  return name === prop || alias === prop;
}

function isBroughtBy({ prop, isMissing }: Misfit, old: Props | undefined, current: Props): boolean {
  const was = old?.keys.find(({ name }) => name === prop);
  if (isMissing) return old !== undefined && !was?.isRequired && (!old.isOpen || was !== undefined || current.isOpen);
  // Props that now come from where they cannot be read are most likely all still there.
  return was !== undefined && current.unread <= old!.unread;
}

/** With the types that are made of those. */
function changedTypes({ after, pairs }: Comparison): Set<SymbolId> {
  const isType = (it: SymbolId) => it !== NO_SYMBOL && isTypeKind(after.program.definition(it).kind);
  const changed = [...pairs].filter(
    ([old, { symbol, file, text }]) => rulesOf(file).shapes?.components && isType(symbol) && old.text() !== text(),
  );
  const isPlain = (it: SymbolId) => isType(it) && after.program.definition(it).kind !== 'class';
  const types = new Set(changed.map(([, { symbol }]) => symbol).filter(isPlain));
  for (let size = 0; size < types.size; ) {
    size = types.size;
    for (const file of filesUsing(after, types))
      for (const it of ownersOfUses(after, file, types)) if (isPlain(it)) types.add(it);
  }
  return types;
}

function ownersOfUses(graph: Graph, file: SourceFile, symbols: ReadonlySet<SymbolId>): SymbolId[] {
  const { references, symbols: bound } = graph.links(file).exact;
  return references.flatMap((it, at) =>
    symbols.has(bound[at]!) ? ownerAt(file, file.facts.references.owner(it)) : [],
  );
}
