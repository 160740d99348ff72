// The cheapest edges found whose removal leaves a graph without loops. The true minimum is NP-hard.

export interface Arc {
  from: number;
  to: number;
  /** Above zero. */
  cost: number;
}

interface Arcs<A> {
  leaving: A[][];
  entering: A[][];
}

const MAX_PASSES = 8;
/** Steps that may go into putting cuts back. Only a knot of many thousands of files needs more. */
const PUT_BACK_BUDGET = 5_000_000;

/** Lines the nodes up so that little points backwards, cuts that, and puts back what closes no loop. */
export function cheapestCuts<A extends Arc>(nodeCount: number, arcs: readonly A[]): A[] {
  const lists = () => Array.from({ length: nodeCount }, (): A[] => []);
  const graph: Arcs<A> = { leaving: lists(), entering: lists() };
  for (const arc of arcs) {
    graph.leaving[arc.from]!.push(arc);
    graph.entering[arc.to]!.push(arc);
  }
  const nodes = graph.leaving.map((_, node) => node);
  const surplus = nodes.map((node) => costOf(graph.leaving[node]!) - costOf(graph.entering[node]!));
  const bySurplus = nodes.toSorted((a, b) => surplus[b]! - surplus[a]!);
  const cheapest = arcs.reduce((a, b) => (b.cost < a.cost ? b : a));
  // Improving an order finds only a local optimum, so it starts from several.
  const starts = [bySurplus, depthFirstOrder(graph, bySurplus), depthFirstOrder(graph, [cheapest.to, ...nodes])];
  return starts.map((order) => cutsFor(graph, improve(graph, order))).reduce((a, b) => (costOf(b) < costOf(a) ? b : a));
}

function costOf(arcs: readonly Arc[]): number {
  return arcs.reduce((sum, { cost }) => sum + cost, 0);
}

/** Reverse post-order, in which only the edges that close a loop point backwards. */
function depthFirstOrder({ leaving }: Arcs<Arc>, starts: readonly number[]): number[] {
  const cursor = new Int32Array(leaving.length);
  const isSeen = new Uint8Array(leaving.length);
  const finished: number[] = [];
  for (const start of starts) {
    const path = isSeen[start] ? [] : [start];
    while (path.length > 0) {
      const node = path.at(-1)!;
      isSeen[node] = 1;
      const arc = leaving[node]![cursor[node]!++];
      if (!arc) finished.push(path.pop()!);
      else if (!isSeen[arc.to]) path.push(arc.to);
    }
  }
  return finished.reverse();
}

/** Moves each node in turn to its best place among its neighbours. Places are fractions, so no other node moves. */
function improve(graph: Arcs<Arc>, start: readonly number[]): number[] {
  const order = [...start];
  for (let pass = 0, hasMoved = true; hasMoved && pass < MAX_PASSES; pass++) {
    const places = placesIn(order);
    hasMoved = false;
    for (const node of order) {
      const place = bestPlace(graph, places, node);
      hasMoved ||= place !== places[node];
      places[node] = place;
    }
    order.sort((a, b) => places[a]! - places[b]!);
  }
  return order;
}

function bestPlace({ leaving, entering }: Arcs<Arc>, places: Float64Array, node: number): number {
  // What it costs to move the node from before a neighbour to after it.
  const passings = [
    ...leaving[node]!.map(({ to, cost }) => ({ at: places[to]!, cost })),
    ...entering[node]!.map(({ from, cost }) => ({ at: places[from]!, cost: -cost })),
  ].sort((a, b) => a.at - b.at);
  const now = places[node]!;
  let best = { place: now, cost: passings.reduce((sum, { at, cost }) => (at < now ? sum + cost : sum), 0) };
  if (best.cost > 0) best = { place: passings[0]!.at - 0.5, cost: 0 };
  let cost = 0;
  passings.forEach((passing, index) => {
    cost += passing.cost;
    const next = passings[index + 1]?.at ?? passing.at + 1;
    if (next > passing.at && cost < best.cost) best = { place: (passing.at + next) / 2, cost };
  });
  return best.place;
}

/** The backward edges, less those that can be put back, dearest first. */
function cutsFor<A extends Arc>({ leaving }: Arcs<A>, order: number[]): A[] {
  const places = placesIn(order);
  const isForward = ({ from, to }: Arc) => places[from]! < places[to]!;
  const kept = leaving.map((arcs) => arcs.filter(isForward).map(({ to }) => to));
  const backward = leaving.flat().filter((arc) => !isForward(arc));
  const cuts: A[] = [];
  let steps = 0;
  for (const arc of backward.sort((a, b) => b.cost - a.cost)) {
    if (steps > PUT_BACK_BUDGET) {
      cuts.push(arc);
      continue;
    }
    const [first, last] = [places[arc.to]!, places[arc.from]!];
    // Kept edges all point forwards, so a way from one end to the other stays between the two.
    const reached = new Set([arc.to]);
    for (const node of reached) {
      for (const next of kept[node]!) if (places[next]! <= last) reached.add(next);
      if (reached.has(arc.from)) break;
    }
    steps += reached.size;
    if (reached.has(arc.from)) {
      cuts.push(arc);
      continue;
    }
    kept[arc.from]!.push(arc.to);
    const between = order.slice(first, last + 1);
    steps += between.length;
    [...between.filter((node) => !reached.has(node)), ...between.filter((node) => reached.has(node))].forEach(
      (node, index) => {
        order[first + index] = node;
        places[node] = first + index;
      },
    );
  }
  return cuts;
}

function placesIn(order: readonly number[]): Float64Array {
  const places = new Float64Array(order.length);
  order.forEach((node, index) => {
    places[node] = index;
  });
  return places;
}
