// Qt connects `on_<object>_<signal>` to that signal. Forms and QML files name what else they use.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { lastPart } from '../../../liveness/framework-rules.ts';
import { base, packages } from './patterns.ts';

const BINDINGS = 'PyQt4 PyQt5 PyQt6 PySide PySide2 PySide6 qtpy';
const COMMON_BASES = words('Object Thread Timer Widget Dialog MainWindow Frame Label GroupBox DockWidget');
/** The virtual methods of those. Qt cannot call any other that a subclass defines. */
const VIRTUAL = `event *Event eventFilter {,dis}connectNotify metaObject qt_meta* run {s,minimumS}izeHint {hasH,h}eightForWidth
  setVisible focusNextPrevChild inputMethodQuery paintEngine metric initPainter sharedPainter redirected devType
  accept reject done open exec exec_ createPopupMenu initStyleOption`;
const SLOTS = words('pyqtSlot Slot');

export const qt: FrameworkRule = {
  name: 'Qt',
  enabledBy: packages('PyQt[456] PySide{,2,6} pyqt[456] pyside{,2,6} qtpy QtPy'),
  covers:
    words(`{PyQt,pyqt}[456]{,_*} {PySide,pyside}{,2,6,6_*,[26]-*} qtpy sip shiboken* {pyuic,pyrcc,pylupdate}[456] lrelease
    qtawesome qdarkstyle qt_material qasync pyqtgraph superqt`),
  // A base that is made from a form has no name to go by.
  callbacks: [{ kinds: ['method'], names: words('on_*_* eventFilter +([a-z])*([a-zA-Z])Event') }],
  inertDecorators: SLOTS,
  entries: [{ kinds: ['variable'], names: ['QML_IMPORT_*'] }],
  plainBases: ['Q[A-Z]*'],
  knownBases: [
    base(BINDINGS, `Q{${COMMON_BASES.join(',')}}`, VIRTUAL),
    // Qt's own names are in camel case, and a binding adds an underscore to those that Python reserves.
    base(BINDINGS, `Q!(${COMMON_BASES.join('|')}|[a-z]*)`, '+([a-zA-Z0-9]) *_'),
  ],
  findRoots({ files }, { program }, roots) {
    for (const symbol of files.flatMap((it) => program.symbolsIn(it))) {
      if (program.definition(symbol).decorators.some((it) => SLOTS.includes(lastPart(it))))
        roots.doubt(symbol, 'it is a slot, which Qt can call by its name');
    }
  },
};
