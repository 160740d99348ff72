// A file's calls with the values of their arguments, in one form for every language. Facts keep no literal's text;
// a sketch does, and is made only of the few files that a question needs. Every `at` is the offset of a name, if
// there is one, so that it can be looked up among the file's references and definitions.

export interface Sketch {
  calls: CallTerm[];
  functions: FunctionTerm[];
  classes: ClassSketch[];
  records: RecordTerm[];
  texts: TextTerm[];
  /** What each variable, field and function is given, by the offset of its name. */
  declared: Map<number, Term[]>;
  /** Writes to members, and to names that no scope of the file declares. */
  assignments: { target: NameTerm | MemberTerm; value: Term }[];
  /** `export default` or `module.exports`. */
  exported?: Term;
}

export type Term =
  | TextTerm
  | NameTerm
  | MemberTerm
  | CallTerm
  | RecordTerm
  | FunctionTerm
  | ParameterTerm
  | { kind: 'list'; items: Term[] }
  /** Any one of these. A null has none. */
  | { kind: 'choice'; options: Term[] }
  /** A value with a declared type. */
  | { kind: 'typed'; type: Term; value: Term | undefined }
  | { kind: 'unknown' };

/** A literal, a template or a concatenation. */
export interface TextTerm {
  kind: 'text';
  parts: (string | Term)[];
  at: number;
}

export interface NameTerm {
  kind: 'name';
  name: string;
  at: number;
  /** If a scope of the file declares it: what it can hold here. */
  values?: Term[];
}

export interface MemberTerm {
  kind: 'member';
  object: Term;
  name: string;
  at: number;
}

/** A call, a construction, a macro or an annotation. Named arguments are one last record. */
export interface CallTerm {
  kind: 'call';
  callee: Term;
  /** The callee's last name; empty if it has none. */
  name: string;
  at: number;
  args: Term[];
  within: FunctionTerm | undefined;
  /** The call that is made on its result. */
  next?: CallTerm;
  decorates?: FunctionTerm | ClassSketch;
}

export interface RecordTerm {
  kind: 'record';
  fields: { name: string; at: number; value: Term }[];
  spreads: Term[];
  /** It holds a call's named arguments. */
  isArguments?: boolean;
}

export interface FunctionTerm {
  kind: 'function';
  /** Its own, or that of the variable or key that it is given to. */
  name: string;
  at: number;
  returns: Term[];
  decorators: CallTerm[];
  within: FunctionTerm | undefined;
  holder: ClassSketch | undefined;
  argumentOf?: CallTerm;
}

export interface ParameterTerm {
  kind: 'parameter';
  owner: FunctionTerm;
  /** A receiver is not counted. */
  index: number;
  name: string;
  type: Term | undefined;
  fallback: Term | undefined;
}

/** A class, an interface, a struct or an impl block. */
export interface ClassSketch {
  kind: 'class';
  name: string;
  at: number;
  /** Bases, embedded types and traits. */
  supertypes: Term[];
  decorators: CallTerm[];
}
