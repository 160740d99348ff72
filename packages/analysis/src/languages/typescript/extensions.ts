// The extensions of scripts and components, and the programs that run them.
import { extensionsOf } from '@reforge/parser/internal';

const endingIn = (extensions: string[]) => new RegExp(`\\.(?:${extensions.join('|')})$`);

/** Of the files that have markup around their scripts. */
export const MARKUP_EXTENSIONS = extensionsOf('vue', 'svelte', 'astro');
export const MARKUP = endingIn(MARKUP_EXTENSIONS);
export const SCRIPT = endingIn(extensionsOf('typescript', 'tsx', 'javascript'));
/** Only a bundler can load these. */
export const COMPONENT = endingIn(['jsx', 'tsx', ...MARKUP_EXTENSIONS]);
/** The extension of any source file, with the `.d` of a declaration file. */
export const EXTENSION = new RegExp(`(?:\\.d)?${SCRIPT.source}|${MARKUP.source}`);
export const DECLARATION = /\.d\.[cm]?ts$/;

/** These run a file and take none of its exports. Bun and Deno serve a default export. */
export const PLAIN_RUNTIMES = ['node', 'nodemon', 'tsx', 'ts-node'];
export const RUNTIME = new RegExp(
  `^(?:${PLAIN_RUNTIMES.join('|')}|ts-node-\\w+|bun|deno|(?:babel|vite)-node|esno|jiti|pm2(?:-\\w+)?|electron)$`,
);
