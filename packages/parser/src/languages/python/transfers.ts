// Where values go in Python.
import { declared, type TransferRule, type TransferRules, thrown } from '../../extract/transfers.ts';
import { NOTHING, UNKNOWN } from '../../facts/expressions.ts';
import { Transfer } from '../../facts/facts.ts';

const combined: TransferRule = (t, node, value) => {
  const isArgument = t.tree.is(t.tree.parent(t.tree.parent(node)), 'arguments');
  t.add(isArgument ? Transfer.Write : Transfer.Local, value, UNKNOWN);
};

export const TRANSFERS: TransferRules = {
  typed_default_parameter: declared,
  list_splat: combined,
  dictionary_splat: combined,
  binary_operator: combined,
  raise_statement: thrown,
  argument_list(t, node, value) {
    const { tree, build, owner } = t.source;
    const list = tree.parent(node);
    if (!tree.is(tree.parent(list), 'call')) {
      // A metaclass is called with each class that is made with it.
      if (tree.text(node + 1) === 'metaclass') t.add(0, build.definition(owner), build.operand(value, 1));
      return;
    }
    // The walk keeps no arguments of `setattr`, nor of a call into which a list is unpacked: they go to an unknown place.
    if (!t.places.has(list)) {
      const isDropped = tree.has(list, 'list_splat') || tree.source.endsWith('setattr', tree.start(list));
      t.places.set(list, isDropped ? UNKNOWN : NOTHING);
    }
    if (t.places.get(list) === UNKNOWN) t.add(Transfer.Write, value, UNKNOWN);
  },
};
