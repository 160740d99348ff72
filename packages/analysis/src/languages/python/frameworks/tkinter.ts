// Tk calls only what is handed to it, so a widget's class that nothing builds is not in use.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { packages } from './patterns.ts';

export const tkinter: FrameworkRule = {
  name: 'Tkinter',
  enabledBy: packages('tkinter customtkinter ttkbootstrap'),
  covers: words('customtkinter ttkbootstrap ttkthemes sv_ttk tkcalendar tkinterdnd2 tksheet tk'),
  plainBases: words('Tk Toplevel {,Label}Frame Canvas Menu Treeview Notebook CTk*'),
};
