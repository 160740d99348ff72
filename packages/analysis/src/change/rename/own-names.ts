// Finds where a program reads the name of a function or a class, or has a framework publish it under that.
import { DefinitionFlag, type Expr, Op, Use } from '@reforge/parser';
import { usesBySymbol } from '../../graph/bound-uses.ts';
import type { SourceFile } from '../../graph/resolve/program.ts';
import { namesakesOf } from '../../liveness/namesakes.ts';
import { conventionsOf } from './conventions.ts';
import { registrarOf, textOf } from './declarations.ts';
import type { Rename } from './rename.ts';
import { referencesNamed, unitAt, usedBy } from './units.ts';
import type { Vicinity } from './vicinity.ts';

const REASON = 'its name is read here at run time';
const NAME_AFTER = /^(?:\.class\.get\w*Name\b|::class\.(?:java\.)?\w*[nN]ame\b)/;
const NAME_BEFORE = /\b(?:stringify!\(|type_name::<)[\w:]*$/;
/** Python's `f"{total()=}"` prints its own code. */
const ECHO_BEFORE = /\b[fF][rR]?["'].*\{[^{}]*$/;
const ECHO_AFTER = /^[^{}\n]*[^=!<>]= *(?:![rsa])?[:}]|^= *[!:}]/;
const SHOWS_FUNCTIONS = /^(?:console\.\w+|String|print|str|repr|reflect\.ValueOf)$/;
const CAUGHT = /\b(?:e|ex|exc|err|error|exception)\)?\.(?:__class__\.|constructor\.|getClass\(\)\.)?$/;
/** Code that asks for the name of the function that runs it, or of that one's caller. */
const READS_STACK =
  /\.f_code\.co_(?:qual)?name\b|\bstack\(\)\[\d\](?:\.function|\[3\])|Error\(\)\.stack\W+split\b|\bruntime\.FuncForPC\(|\[\d\]\.getMethodName\(/;
const REACH = 80;
const TYPE_OF = /^(?:constructor|getClass|javaClass|java|class)$/;
/** A logger's label is meant to follow the class. */
const LOGGER = /Logger\b|\bTAG\b/;

export function noteOwnNames(rename: Rename): void {
  const { subject, draft } = rename;
  const { graph, family, name } = subject;
  const { program } = graph;
  const note = (file: SourceFile, offset: number) => {
    const text = draft.textOf(file.path);
    if (!LOGGER.test(text.slice(text.lastIndexOf('\n', offset) + 1, offset)))
      draft.doubt(file.path, offset, 'exposed', REASON);
  };
  for (const symbol of family) {
    const { kind, nameStart } = program.definition(symbol);
    const { path, language } = program.fileOf(symbol);
    const isFunction = kind === 'function' || kind === 'method';
    const registrar = (isFunction || (kind === 'class' && language === 'python')) && registrarOf(graph, symbol);
    if (registrar) draft.doubt(path, nameStart, 'exposed', `${registrar} may know it by its name`);
    usesBySymbol(graph).exact.forEachUse(symbol, (file, reference) => {
      const offset = file.facts.references.offset(reference);
      const text = draft.textOf(file.path);
      const [before, after] = [
        text.slice(Math.max(offset - REACH, 0), offset),
        text.slice(offset + name.length, offset + name.length + REACH),
      ];
      const isEchoed = file.language === 'python' && ECHO_BEFORE.test(before) && ECHO_AFTER.test(after);
      if (isEchoed || NAME_BEFORE.test(before) || NAME_AFTER.test(after) || isQuotedByMacro(subject, before))
        note(file, offset);
    });
  }
  if (!rename.itself) return;
  for (const symbol of family) {
    const callees = usedBy(graph, symbol).flatMap((it) => (it.use === Use.Call ? it.symbol : []));
    for (const reader of subject.isType ? [] : new Set([symbol, ...callees])) {
      const found = READS_STACK.exec(textOf(graph, reader));
      if (found) note(program.fileOf(reader), program.definition(reader).start + found.index);
    }
  }
  for (const { file, flow, relation } of rename.itself.handovers()) {
    const isPrinted = flow.into === 'text' || (flow.into === 'call' && SHOWS_FUNCTIONS.test(flow.name));
    if (isPrinted && relation === 'known' && file.role !== 'test') note(file, flow.offset);
  }
  const home = program.fileOf([...family][0]!);
  for (const { file, expr, offset } of referencesNamed(graph, home.family, conventionsOf(home).ownNames)) {
    const { expressions } = file;
    if (expressions.op(expr) === Op.Member && mayBeOurs(rename, file, expressions.object(expr), offset))
      note(file, offset);
  }
}

/** `receiver` is that of a member such as `name`. */
function mayBeOurs({ subject, instances, itself }: Rename, file: SourceFile, receiver: Expr, offset: number): boolean {
  const { graph } = subject;
  const { expressions } = file;
  const before = graph.texts.read(file.path).slice(Math.max(offset - REACH, 0), offset);
  const isInOwnClass = () =>
    subject.isType && instances!.carriers.is(graph.evaluator.objectOf(instances!.typeAround(file, offset), [], false));
  if (before.endsWith('new.target.')) return isInOwnClass();
  // In a method of a base class itself, the receiver is whichever subclass it was called on.
  const unit = unitAt(file, offset);
  const isStatic = unit >= 0 && graph.program.definition(unit).flags & DefinitionFlag.Static;
  if ((/\bcls\.$/.test(before) || (isStatic && /\bthis\.$/.test(before))) && isInOwnClass()) return true;
  let object = receiver;
  // Python's `type(x)` and `x.__class__` are read as `x`.
  let isOfInstance = file.language === 'python';
  for (;;) {
    const step = expressions.op(object) === Op.Call ? expressions.callee(object) : object;
    if (!TYPE_OF.test(expressions.name(step))) break;
    isOfInstance = true;
    if (expressions.op(step) === Op.Member) object = expressions.object(step);
    else return isInOwnClass();
  }
  if (file.family === 'jvm' && !isOfInstance) return false;
  const value = graph.evaluator.evaluate(file, object);
  // Functions of one signature look alike, so a value without a name counts only where ours can be.
  const isOurs = (it: Vicinity) =>
    it.carriers.is(value) && (subject.isType || value.kind === 'symbol' || it.has(file, offset));
  const vicinities = isOfInstance && subject.isType ? [itself!, instances!] : [itself!];
  if (vicinities.some((it) => isOurs(it) || it.isDerived(file, offset, object))) return true;
  // An error is caught far from where it is thrown, as anything at all.
  const isError = isOfInstance && subject.some((_, symbol) => namesakesOf(graph).isError(symbol));
  return isError && CAUGHT.test(before);
}

/** A macro of the repository's may make text of the names that it is given. */
function isQuotedByMacro({ graph }: Rename['subject'], before: string): boolean {
  const macros = graph.program.byName.get(/(\w+)![([{][^()]*$/.exec(before)?.[1] ?? '') ?? [];
  return macros.some((it) => textOf(graph, it).includes('stringify!'));
}
