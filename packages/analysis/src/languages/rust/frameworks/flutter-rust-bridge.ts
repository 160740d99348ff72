// flutter_rust_bridge hands Dart every `pub` item of the modules that its config names.
import { filesByPackage } from '../generated-uses.ts';
import { crates, type RustRule } from '../rule.ts';

export const flutterRustBridge: RustRule = {
  name: 'flutter_rust_bridge',
  ...crates('flutter_rust_bridge flutter_rust_bridge_codegen', 'flutter_rust_bridge.yaml'),
  findRoots(context, graph, roots) {
    const { program } = graph;
    const configs = context.tree.named('flutter_rust_bridge.yaml').map((it) => graph.texts.read(it));
    // A list on lines of its own gives no module, and so stands for all.
    const inputs = configs.flatMap((it) => /^rust_input:(.*)/m.exec(it)?.[1]?.match(/[\w:/*.]+/g) ?? []);
    const modules = inputs.map(
      (it) =>
        it
          .replace(/\/\*.*|\.rs$/, '')
          .split(/::|\//)
          .at(-1)!,
    );
    // Where the input is given elsewhere, or is a whole crate, any module may be meant.
    const isInput = (path: string) =>
      modules.length === 0 || modules.includes('crate') || path.split(/[/.]/).some((it) => modules.includes(it));
    for (const [owner, files] of filesByPackage(context, graph)) {
      if (!owner?.dependencies.some(({ packageName }) => packageName === 'flutter_rust_bridge')) continue;
      for (const symbol of files.flatMap((file) => (isInput(file.path) ? program.symbolsIn(file) : [])))
        if (program.definition(symbol).visibility === 'public') roots.use(symbol, 'flutter_rust_bridge binds it');
    }
  },
};
