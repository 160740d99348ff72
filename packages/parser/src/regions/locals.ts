// Works out what a region does with one variable: whether its value comes in or goes out, and who else could see it.
import { NONE, type Node, type Span, type SyntaxTree } from '../syntax/tree.ts';
import type { ControlFlow } from './control-flow.ts';
import type { RegionLocal } from './regions.ts';
import type { RegionRules } from './rules.ts';
import { type Binding, isRead, isWrite, type Mention } from './variables.ts';

/** A region as nodes: those from `first` up to `end`. */
export interface Extent {
  tree: SyntaxTree;
  rules: RegionRules;
  flow: ControlFlow;
  statements: Node[];
  first: Node;
  end: Node;
  func: Node;
  completes: boolean;
  /** The innermost node around it, in its function, whose errors are handled. */
  guard: Node;
}

export function localOf(extent: Extent, binding: Binding): RegionLocal {
  return new Crossing(extent, binding).describe();
}

class Crossing {
  readonly #extent: Extent;
  readonly #binding: Binding;
  readonly #inside: Mention[];
  readonly #outside: Mention[];
  /** The outermost loop around the region that the variable outlives, or `NONE`. */
  readonly #loop: Node;

  constructor(extent: Extent, binding: Binding) {
    const { tree, rules, flow, first, end } = extent;
    [this.#extent, this.#binding] = [extent, binding];
    const isInside = ({ node }: Mention) => first <= node && node < end;
    this.#inside = binding.mentions.filter(isInside);
    this.#outside = binding.mentions.filter((it) => !isInside(it));
    // A loop's own variable is carried from one round to the next.
    const around = flow.upTo(tree.parent(first), binding.declaration.scope - 1);
    const repeats = (it: Node) =>
      rules.loops.test(tree.type(it)) || (tree.is(it, 'function') && it !== binding.declaration.scope);
    this.#loop = around.findLast(repeats) ?? NONE;
  }

  describe(): RegionLocal {
    const { flow, first, statements } = this.#extent;
    const [binding, inside, outside] = [this.#binding, this.#inside, this.#outside];
    const isInner = binding.declaration.scope >= first;
    const isDeclared = this.#isDeclared();
    const isWritten = inside.some(isWrite);
    const isFresh = isDeclared && this.#isBlockScoped();
    const readsOld = !isFresh && inside.some((it) => isRead(it) && !flow.isAssignedBefore(it.node, binding, first));
    const isLive = isWritten && (this.#laterReads().length > 0 || (readsOld && this.#loop !== NONE));
    const isOutput = !isInner && (isLive || (isDeclared && this.#needsDeclaration()));
    const keepsOld = isOutput && !isFresh && !statements.some((it) => flow.assigns(it, binding));
    const isInput = !isInner && (readsOld || keepsOld);
    const { name, offset, kind, keyword, scope, value } = binding.variable;
    return {
      ...{ name, offset, kind, keyword, scope, value, isInner, isDeclared, isWritten, isInput, isOutput },
      isReadInside: inside.some(isRead),
      isReadOutside: outside.some(isRead),
      isWrittenOutside: outside.some(isWrite),
      isReassigned: binding.mentions.filter(isWrite).length > 1,
      isTouched: inside.some(({ node }) => this.#isTouched(node)),
      hazard: isInner ? undefined : (this.#sharing(isFresh) ?? this.#timing(isInput, isDeclared)),
      opening: this.#opening(),
    };
  }

  #isBlockScoped(): boolean {
    return !this.#extent.rules.declaresByAssigning && !this.#binding.declaration.isHoisted;
  }

  #isDeclared(): boolean {
    const [declaration] = this.#binding.mentions.filter(({ declares }) => declares);
    return this.#isBlockScoped() ? this.#inside.includes(declaration!) : this.#inside.some((it) => it.declares);
  }

  /** Whether other code would be left with a name that nothing declares. */
  #needsDeclaration(): boolean {
    const outside = this.#outside;
    if (this.#extent.rules.declaresByAssigning || outside.length === 0) return false;
    return this.#isBlockScoped() ? !outside[0]!.declares : !outside.some((it) => it.declares);
  }

  /** The reads outside that could see what the region wrote. */
  #laterReads(): Mention[] {
    const { tree, flow, first, end, completes, guard } = this.#extent;
    const [binding, loop] = [this.#binding, this.#loop];
    return this.#outside.filter((it) => {
      if (!isRead(it)) return false;
      if (this.#isCaptured(it)) return true;
      if (it.node < first) return loop !== NONE && it.node > loop && !flow.isAssignedBefore(it.node, binding, loop);
      const isReached = completes || (guard !== NONE && it.node >= tree.after(guard));
      return isReached && !flow.isAssignedBefore(it.node, binding, end);
    });
  }

  #isCaptured({ node, access }: Mention): boolean {
    return access === 'address' || this.#extent.flow.closureAround(node) > this.#binding.declaration.scope;
  }

  /** Why other code, which may run at any time, must see the very same variable. */
  #sharing(isFresh: boolean): string | undefined {
    const { flow, first, end } = this.#extent;
    const [inside, outside] = [this.#inside, this.#outside];
    const { kind } = this.#binding.variable;
    const isWritten = inside.some(isWrite);
    if (kind === 'result' && (isWritten ? this.#binding.mentions : inside).some((it) => this.#isCaptured(it)))
      return 'is a result that a closure uses';
    if (flow.closureAround(first) > this.#binding.declaration.scope) return this.#foreign(isWritten);
    const captured = outside.filter((it) => this.#isCaptured(it));
    const mayRunMeanwhile = ({ node }: Mention) =>
      node < first || (!isFresh && (this.#loop !== NONE || this.#isHoisted(node)));
    if (captured.some((it) => mayRunMeanwhile(it) && (isWritten || isWrite(it))))
      return 'is shared with a closure or a pointer';
    const kept = inside.filter((it) => this.#isCaptured(it));
    const later = outside.filter(({ node }) => node >= end || this.#loop !== NONE);
    const changesLater = later.some(isWrite) || (this.#loop !== NONE && isWritten && !isFresh);
    if (kept.length > 0 && changesLater) return 'changes after a closure or a pointer has taken it';
    return kept.some(isWrite) && outside.length > 0 ? 'is changed through a closure or a pointer' : undefined;
  }

  /** Whether the node is in a function that can be called before its declaration is reached. */
  #isHoisted(node: Node): boolean {
    const { tree, rules, flow } = this.#extent;
    return flow.upTo(node, this.#binding.declaration.scope).some((it) => rules.hoisted?.test(tree.type(it)));
  }

  /** The variable is of a function around the region's own. */
  #foreign(isWritten: boolean): string | undefined {
    const { rules, tree, flow } = this.#extent;
    const writes = this.#outside.filter(isWrite);
    const { scope } = this.#binding.declaration;
    const isRepeated = ({ node }: Mention) => flow.upTo(node, scope).some((it) => rules.loops.test(tree.type(it)));
    const changes = writes.length > 1 || writes.some((it) => !it.declares || isRepeated(it));
    return isWritten || changes ? 'belongs to an outer function, and is assigned more than once' : undefined;
  }

  /** Why its value could not be handed over where the region starts or ends. */
  #timing(isInput: boolean, isDeclared: boolean): string | undefined {
    const { tree, guard } = this.#extent;
    const isSeenAfterError = ({ node }: Mention) => node >= tree.after(guard) || node < guard;
    if (guard !== NONE && this.#inside.some(isWrite) && this.#laterReads().some(isSeenAfterError))
      return 'is read after an error that the block may throw';
    const isUnset = isInput && (this.#mayBeUnset() || (isDeclared && !this.#outside.some((it) => it.declares)));
    return isUnset ? 'may have no value yet where the block starts' : undefined;
  }

  #mayBeUnset(): boolean {
    const { tree, rules, flow, first } = this.#extent;
    const { variable, declaration, mentions } = this.#binding;
    if (variable.kind !== 'variable') return false;
    const own = flow.closureAround(first);
    const declared = mentions.find(({ declares }) => declares)!.node;
    const isAhead = declared > first || tree.after(tree.parent(declared)) > first;
    if (own > declaration.scope) return isAhead && this.#inside.every(({ node }) => flow.closureAround(node) !== own);
    if (rules.declaresByAssigning) return !flow.isAssignedBefore(first, this.#binding, declaration.scope);
    return declared > first;
  }

  #isTouched(name: Node): boolean {
    const { tree, rules } = this.#extent;
    let path = name;
    const extendsPath = (it: Node) => tree.is(it, 'member') || tree.is(it, 'index');
    while (extendsPath(tree.parent(path)) && tree.parent(path) + 1 === path) path = tree.parent(path);
    if (path === name) return false;
    const isCalled = tree.is(tree.parent(path), 'call') && tree.parent(path) + 1 === path;
    return isCalled || rules.accessOf(tree, path, tree.type(name)) !== 'read';
  }

  #opening(): Span | undefined {
    const { tree, statements } = this.#extent;
    const [{ node, access }] = this.#inside as [Mention];
    const statement = statements.findLast((it) => it <= node)!;
    const assignment = tree.ancestor(node, (it) => tree.is(it, 'assignment'));
    const isWhole = assignment === statement || tree.parent(assignment) === statement;
    const isPlain = access === 'write' && isWhole && tree.start(assignment) === tree.start(statement);
    return isPlain ? tree.span(tree.field(assignment, 'left')) : undefined;
  }
}
