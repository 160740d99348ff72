// JavaFX: what FXML, style sheets, table columns and the launcher find by a name.
import { DefinitionFlag } from '@reforge/parser/internal';
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import type { Graph } from '../../../graph/graph.ts';
import { mentionsByName } from '../../../graph/mentioned-names.ts';
import { takesArguments } from '../../../graph/resolve/selection.ts';
import { readsBeans } from '../beans.ts';
import { propertyNames } from '../jvm-names.ts';
import { within } from '../loaders/names.ts';

const LIBRARY = within('javafx org.openjfx com.sun.{javafx,webkit,glass,prism} netscape.javascript');
const BINDS_BY_NAME = /PropertyValueFactory$|^select(?:Boolean|Double|Float|Integer|Long|String)$|^Bindings$/;

export const javafx: FrameworkRule = {
  name: 'JavaFX',
  enabledBy: { packages: [LIBRARY], files: ['*.fxml'] },
  covers: [LIBRARY, '*.fxml', 'com.gluonhq{,:gluonfx-*,.gluonfx-*}', 'com.zenjava:*'],
  // The launcher needs no `main`.
  entries: [{ supertypes: words('Application Preloader'), kinds: ['class'] }],
  callbacks: [{ names: ['getClassCssMetaData'], kinds: ['method'] }],
  offers: [{ decorators: ['FXML'], kinds: ['method'], names: ['!(initialize*)'] }],
  plainDecorators: words('NamedArg DefaultProperty'),
  findRoots(context, graph, roots) {
    const { program, texts } = graph;
    const binders = context.files.filter(({ facts }) => facts.names.some((it) => BINDS_BY_NAME.test(it)));
    const bound = new Set(binders.flatMap(({ facts }) => [...mentionsByName(facts).keys()]));
    const isIn = (extension: string, name: string) => texts.filesWith(name).some((it) => it.endsWith(extension));
    const loadsFxml = context.files.some(({ facts }) =>
      facts.imports.some((it) => it.specifier.startsWith('javafx.fxml')),
    );
    const isAsked = (property: string) => bound.has(property) || isIn('.fxml', property);
    readsBeans('JavaFX', ['valueOf'], isAsked)(context, graph, roots);
    for (const symbol of context.files.flatMap((it) => program.symbolsIn(it))) {
      const { kind, name, flags } = program.definition(symbol);
      if (kind === 'class' && isQualifiedIn(graph, '.css', program.fileOf(symbol).facts.packageName, name))
        roots.use(symbol, 'a style sheet names it');
      if (kind !== 'method') continue;
      // Any object can be made a controller, by `setController` or a factory.
      if (name === 'initialize' && takesArguments(program, symbol, 0) && (loadsFxml || isIn('.fxml', 'controller')))
        roots.callBack(symbol, 'JavaFX calls it on a controller');
      const property = /^(.+)Property$/.exec(name)?.[1];
      if (property !== undefined && isAsked(property))
        roots.callBack(symbol, 'JavaFX finds it by the name of its property');
      // `Dock.side="left"` calls `Dock.setSide(node, left)`.
      if (
        flags & DefinitionFlag.Static &&
        propertyNames(name).some((it) =>
          isQualifiedIn(graph, '.fxml', program.definition(program.parent(symbol)).name, it),
        )
      )
        roots.callBack(symbol, 'FXML names its property');
    }
  },
};

function isQualifiedIn({ texts }: Graph, extension: string, qualifier: string, name: string): boolean {
  return texts.filesWith(name).some((it) => it.endsWith(extension) && texts.read(it).includes(`${qualifier}.${name}`));
}
