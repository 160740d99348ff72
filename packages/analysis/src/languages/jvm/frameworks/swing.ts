// Swing and AWT, with the forms of IntelliJ's designer.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { within } from '../loaders/names.ts';

export const swing: FrameworkRule = {
  name: 'Swing',
  enabledBy: { packages: [within('javax.swing java.awt')] },
  covers: [within('com.intellij.uiDesigner org.jdesktop.layout org.netbeans.lib.awtextra'), 'com.intellij:forms_rt'],
  // A look and feel builds each delegate through the first. The others are called by code that is woven in from a form.
  callbacks: [
    { names: ['createUI', 'createUIComponents', '$$$setupUI$$$', '$$$getRootComponent$$$'], kinds: ['method'] },
  ],
  plainBases: words(`
    J{Panel,Frame,Dialog,Window,Component,Button,Label,Table,Tree,List,Menu*,PopupMenu,Text*,*Pane,ComboBox,ToolBar} Canvas
    AbstractAction SwingWorker {Abstract,Default}*{Model,Renderer,Editor} {Mouse*,Key,Window,Focus,Component}Adapter
    {Action,Mouse*,Key,Window,Focus,Item,Change,Document,*Selection}Listener`),
};
