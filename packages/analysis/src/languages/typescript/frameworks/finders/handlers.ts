// The functions that a host of functions calls. A config names each as `file.export`.
import { Want } from '@reforge/parser/internal';
import { baseName, withoutExtension } from '../../../../base/paths.ts';
import { symbolsOf } from '../../../../graph/resolve/values.ts';
import { type ConfigFiles, doubtAll, type Finder, findConfigs } from './finder.ts';

const FILE_AND_EXPORT = /(?<![\w-])[\w-]+(?:\.[\w-]+)+/g;
const HANDLER = /\bhandler['"]?\s*:\s*['"`](\w+)['"`]/g;
/** A handler whose export is not written out. */
const COMPUTED_HANDLER = /\bhandler\s*:\s*(?:`[^`\n]*\}`|['"][^'"\n]*\.['"]\s*\+)/;

export function findHandlers(tool: ConfigFiles): Finder {
  return (context, graph, roots) => {
    const written = new Set<string>();
    // These are called in a file that the config names in some other way.
    const exports = new Set(['handler']);
    for (const { path } of findConfigs(context, tool)) {
      const text = graph.texts.read(path);
      for (const [name] of text.matchAll(FILE_AND_EXPORT)) written.add(name);
      for (const [, name] of text.matchAll(HANDLER)) exports.add(name!);
      if (COMPUTED_HANDLER.test(text))
        doubtAll(graph, roots, context.files, `${baseName(path)} computes a handler's name`);
    }
    for (const file of context.files) {
      const module = graph.evaluator.resolverOf(file).moduleOf(file);
      const stem = withoutExtension(baseName(file.path));
      const own = [...module.exported()].map((it) => graph.program.definition(it).name);
      const names = [...own, ...file.facts.exports.map(({ name }) => name)];
      for (const name of names.filter((it) => exports.has(it) || written.has(`${stem}.${it}`))) {
        roots.run(file, 'it has a handler of a function');
        for (const symbol of symbolsOf(module.member(name, Want.Any)))
          roots.use(symbol, 'it is the handler of a function');
      }
    }
  };
}
