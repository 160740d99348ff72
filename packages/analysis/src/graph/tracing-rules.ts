// What a language tells the tracer, which follows values such as URLs back to where they are written.

export interface TracingRules {
  /** What an outside import stands for, joined by dots. `name` is the member that it takes, or empty. */
  moduleOf(specifier: string, name: string): string;
  /** A module may be one value that it exports, and any variable may hold a function. */
  hasValueModules: boolean;
  /** Each a `name` or a `Type.name`, with white space between them. They are known in the files of all languages. */
  calls: Partial<Record<CallMeaning, string>>;
  /** The name of the object that holds the environment, if it is not `env`. */
  environment?: string;
  /** Matches the usual names of a parameter that takes all named arguments. */
  restOfNamed?: RegExp;
}

/** What a call gives, as far as a route is concerned. */
export type CallMeaning =
  | 'receiver' // Or, without one, its argument.
  | 'argument'
  | 'setting' // From the environment.
  | 'joined path'
  | 'resolved url' // Its first argument, below its second.
  | 'filled receiver' // A format with values. Without a receiver, the first argument is the format.
  | 'filled argument'
  | 'handler' // Its receiver, made fit for a framework.
  | 'module';
