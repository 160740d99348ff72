// A script that a component puts into the page as it is declares globals, which any attribute or script may use.
import type { Finder } from './finder.ts';

/** Astro bundles only a script with no attribute. Svelte compiles none that stands in the page's head. */
const INLINE_SCRIPTS: Record<string, RegExp> = {
  astro: /<script\s+[^\s>][\s\S]*?(?:<\/script|$)/g,
  svelte: /<svelte:head[\s\S]*?(?:<\/svelte:head|$)/g,
};

export const doubtInlineScripts: Finder = ({ files }, { program, texts }, roots) => {
  for (const file of files) {
    const pattern = INLINE_SCRIPTS[file.path.slice(file.path.lastIndexOf('.') + 1)];
    for (const { index, 0: script } of pattern ? texts.read(file.path).matchAll(pattern) : []) {
      for (const symbol of program.topLevel(file)) {
        const { start } = program.definition(symbol);
        if (start >= index && start < index + script.length) roots.doubt(symbol, 'it is a global of the page');
      }
    }
  }
};
