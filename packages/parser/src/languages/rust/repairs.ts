// Masks for valid Rust that the grammar fails on.
import { disguised } from '../../syntax/disguise.ts';
import { blank, type Mask } from '../../syntax/masks.ts';

/** `safe fn` and `unsafe static` in an extern block, and the `unsafe` before that block. */
const externSafety: Mask = (text) =>
  text.replace(/\bsafe(?= +(?:fn|static)\b)|\bunsafe(?= +(?:static\b|extern\s*(?:"[\w-]*"\s*)?\{))/g, blank);

/** `raw` is a keyword only before `const` or `mut`, and `try` is none in the first edition. */
const contextualKeywords: Mask = (text) =>
  text.replace(/&(?=raw\b(?!\s+(?:const|mut)\b))/g, ' ').replace(/\btry(?=!\s*\()/g, disguised);

/** `~`, and a `$` that starts nothing, among a macro's tokens, and the spacing of printed tokens. */
const strayTokens: Mask = (text) =>
  text.replace(/~|\$(?![\w(]|\s+\()/g, ' ').replaceAll('macro_rules !', 'macro_rules! ');

/** A condition or a lint level on a pattern's field, an element or a parameter. */
const innerAttributes: Mask = (text) =>
  text.replace(
    /#\[(?:cfg|allow|expect)\([^\]]{0,300}\)\](?=\s*(?!(?:pub|fn|mod|use|let|impl|struct|enum|const|static|type|trait|async|unsafe|extern|macro_rules)\b)[\w&(])/g,
    blank,
  );

/** The grammar allows a parameter one attribute, so an empty parameter goes between any two. */
const parameterAttributes: Mask = (text) =>
  text.replace(/\bfn \w+[^(;{]{0,200}\((?:[^{};"]|"[^"\n]*"|\{[^{}]*\}(?=[^\n]*\]\n)){0,4000}/g, (signature) =>
    signature.replace(/(?<=\]\s{0,200}) {2}(?=#\[)/g, '_,'),
  );

/** A lifetime first among a trait object's bounds, `auto trait`, and a binding named as a primitive type is. */
const rareForms: Mask = (text) =>
  text
    .replace(/(?<=\b(?:dyn|impl) )'\w+ \+|\bauto(?= trait\b)/g, blank)
    .replace(/\b(?:char|str|bool|[iuf](?:\d+|size))(?= @ |: \w+ @ )/g, disguised);

export const REPAIRS = [externSafety, contextualKeywords, rareForms, strayTokens, parameterAttributes, innerAttributes];
