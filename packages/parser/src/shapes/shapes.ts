// The keys that a file's types, components and results have, and the keys that its tags and calls rely on.
// Facts keep neither plain data nor attributes, so these are read only from the few files that a change concerns.

export interface Key {
  name: string;
  isRequired: boolean;
  /** The code has a value for it, though its type may ask for one. */
  hasDefault?: boolean;
}

export interface Shape {
  keys: Key[];
  /** The offsets of the names of types whose keys it has too. */
  parts: number[];
  /** It may have other keys. */
  isOpen: boolean;
}

export interface Component {
  /** What a compiler or the framework holds tags to. */
  declared: Shape | undefined;
  /** What its code takes apart. It is open if the rest is kept. */
  taken: Shape | undefined;
  /** The offset of the name of another component, whose props it has. */
  wraps?: number;
  /** An attribute that is no prop goes to its root element. */
  passesOn?: boolean;
}

export interface Tag {
  name: string;
  /** Of the last part of its name. */
  at: number;
  attributes: Attribute[];
  hasSpread: boolean;
}

/** `children` stands for a tag's content. */
export interface Attribute {
  name: string;
  at: number;
  /** Another prop that it would fill. */
  alias?: string;
  /** It is no prop unless the component says so. */
  mayBeOther?: boolean;
}

/** A key that is read from what a call gives. */
export interface Take {
  /** The offset of the callee's last name. */
  callee: number;
  name: string;
  at: number;
  hasDefault: boolean;
}

/** Maps are by the offset of a definition's name. */
export interface Shapes {
  types: Map<number, Shape>;
  components: Map<number, Component>;
  /** The component that the file is, or exports as its default. */
  main?: Component | undefined;
  /** Of the functions that return nothing but literals whose keys are all written out. */
  results: Map<number, string[]>;
  tags: Tag[];
  takes: Take[];
}

export function noShapes(): Shapes {
  return { types: new Map(), components: new Map(), results: new Map(), tags: [], takes: [] };
}
