// What scripts do while they load.

import { Use } from '@reforge/parser/internal';
import { derived } from '../../../base/collections.ts';
import { folderOf, joinPath } from '../../../base/paths.ts';
import { NONE } from '../../../base/patterns.ts';
import { sourceOf } from '../../../edit/loading/places.ts';
import { Shared } from '../../../edit/loading/steps.ts';
import { usesOf } from '../../../edit/references.ts';
import type { SourceFile } from '../../../graph/resolve/program.ts';
import { livenessOf } from '../../../liveness/liveness.ts';
import { type ModuleLoading, REGISTERS } from '../../contract/loading.ts';
import { MARKUP } from '../extensions.ts';
import { isNodeModule } from '../standard-names.ts';
import { isLoading, metadataIn, newlyErased } from './imports.ts';
import { BUILDERS, outsideEffect } from './packages.ts';
import { hoistsImports } from './settings.ts';

/** An ES module's `import` or `export … from`. */
export const DECLARATION = /^(?:import\b(?!\s*[(.])|export\s*(?:type\b|[{*]))/;

export const loading: ModuleLoading = {
  unit: 'module',
  calls: {
    moduleOf: ({ specifier }) => specifier.replace(/^node:/, ''),
    makesValue: (name) =>
      BUILDERS.test(name) || /(?:^|[./])PrismaClient$|^(?:axios|ky|got)\.(?:create|extend)$/.test(name),
    ignored: /^(?:require$|import$|super\b)/,
    prints: /^(?:console\.|process\.std(?:out|err)\.write|print$)/,
    declaresTests: /^(?:[\w@/:-]+\.)?(?:describe|it|test|suite|bench|(?:before|after)(?:Each|All)?)(?:\.|$)/,
    changesArgument: /^(?:Object\.(?:assign|definePropert|setPrototypeOf|freeze|seal)\w*|Reflect\.\w+|delete)$/,
    changesProcess: /dotenv|^fs\.(?:write|append|mkdir|rm|unlink|rename|copy)|^process\.argv\.(?:shift|pop|splice)$/,
    changesSearchPath: NONE,
    readsProcess: /^(?:process\.(?:env|argv|cwd)|(?:Deno|Bun)\.env|(?:globalThis|global|window|fs(?:\/promises)?)\.)/,
    mayFail: NONE,
    exports: /^(?:module$|(?:module\.)?exports\b)/,
    environment: /^process\.env\b/,
    constructors: /^constructor$/,
    conversions: ['toString', 'valueOf', '[Symbol.toPrimitive]', '[Symbol.iterator]'],
    prototype: 'prototype',
    hasClassFields: false,
    // An equals sign outside the parameters shows a function that is assigned to a variable.
    isHoisted: (signature) => !signature.replace(/\([^)]*=[^)]*\)/, '').includes('='),
    isGetter: (graph, symbol) => /\bget\s+$/.test(sourceOf(graph, symbol).modifiers),
    subclassHooks: undefined,
  },
  syntax: {
    onlyImports:
      /^(?:import\b(?!\()|export\s*(?:type\s*)?[{*]|(?:(?:const|let|var)\b[^=]*=\s*)?require\([^)]*\)(?:\.[\w$]+)?\s*;?$)/,
    mainGuard: /^if\s*\(\s*(?:require\.main\s*===?\s*module|import\.meta\.main)/,
    mentionsMain: /\.main\b/,
    beyondImports: /^(?!import\b|from\b|[\s#'")])/m,
    partialImport: /\brequire\(/,
    harmlessCallee: /^(?:require|super)$/,
    pureCallee:
      /^(?:import|parseInt|parseFloat|(?:en|de)codeURI\w*|(?:JSON|Intl|Array|Number)\.\w+|Object\.(?:freeze|is\w*|get\w+)|Date\.now|process\.cwd|createRequire)$/,
    printer: /^console\.\w+$/,
    global: /^(?:argv|globalThis|global|window|localStorage)$/,
    collection: /^[\s=]*(?:new (?:Weak)?(?:Map|Set)|null)\b/,
    emptyCollection: /^[\s=]*(?:\[\]|\{\}|(?:new )?\w+(?:<.*>)?\(\))[\s;]*$/,
    setsEnvironment: /dotenv|loadEnv|assign\(process\.env|\benv(?:\.\w+|\[.*?\])?\s*(?:\?\?|\|\|)?=[^=]/,
    activeValue: /\b(?:get [\w$]+|toString|valueOf)\(\) *[{:]|\[Symbol\.\w+\]|\bProxy\(/,
    generator: /\byield\b|^[\w ]*function\s*\*/,
    elementOpener: '<',
  },
  declarations: {
    pattern: DECLARATION,
    areAll: derived(({ facts }: SourceFile) => !facts.names.includes('require')),
    areHoisted: hoistsImports,
  },
  searchPath: undefined,
  copiesVariables: false,
  evaluatesTypes: false,
  isLoading,
  newlyErased,
  filesLoadedWith: (_graph, file) => [file],
  findBorrowed: undefined,
  isStandard: isNodeModule,
  libraryOf: ({ path }, specifier) => (specifier.startsWith('.') ? joinPath(folderOf(path), specifier) : specifier),
  outsideEffects: (graph, file, index) => [outsideEffect(graph, file, index) ?? []].flat(),
  effectOfImport(line, specifier) {
    if (!/^(?:import\s*['"]|require\([^)]*\);?$)/.test(line)) return undefined;
    return /\.(?:s?css|sass|less|styl)$/.test(specifier) ? Shared.Styles : Shared.Process;
  },
  isProgram: (text, hasStatements) => hasStatements && /require\.main\b|import\.meta\.main\b|process\.argv/.test(text),
  effectsOfComponent({ texts }, { path }) {
    if (!MARKUP.test(path)) return undefined;
    // A style sheet that is not scoped applies to the whole page.
    const text = texts.read(path);
    return path.endsWith('.vue') && /<style\b(?![^>]*\b(?:scoped|module)\b)/.test(text) ? [text.length] : [];
  },
  addedReads: metadataIn,
  // A decorated class that code uses by name is handed to its framework by that code.
  registersItself: (graph, symbol) =>
    REGISTERS.test(livenessOf(graph).roots.tiers.entry.get(symbol) ?? '') &&
    !usesOf(graph, symbol).some(({ use, file }) => file.role !== 'test' && (use === Use.Value || use === Use.Call)),
  isKnownToBase: () => false,
};
