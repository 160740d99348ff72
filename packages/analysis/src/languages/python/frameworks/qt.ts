// Qt connects `on_<object>_<signal>` to that signal. Forms and QML files name what else they use.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { packages } from './patterns.ts';

export const qt: FrameworkRule = {
  name: 'Qt',
  enabledBy: packages('PyQt[456] PySide{,2,6} pyqt[456] pyside{,2,6} qtpy QtPy'),
  covers:
    words(`{PyQt,pyqt}[456]{,_*} {PySide,pyside}{,2,6,6_*,[26]-*} qtpy sip shiboken* {pyuic,pyrcc,pylupdate}[456] lrelease
    qtawesome qdarkstyle qt_material qasync pyqtgraph superqt`),
  callbacks: [{ kinds: ['method'], names: ['on_*_*'] }],
  entries: [{ kinds: ['variable'], names: ['QML_IMPORT_*'] }],
  plainBases: ['Q[A-Z]*'],
};
