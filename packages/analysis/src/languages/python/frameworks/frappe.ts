// Frappe reads an app's hooks.py, and loads controllers, pages, reports and patches by their paths.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere, packages } from './patterns.ts';

export const frappe: FrameworkRule = {
  name: 'Frappe',
  enabledBy: packages('frappe'),
  covers: words('frappe erpnext bench frappe_bench modules.txt'),
  entryFiles: anywhere('hooks.py {www,templates}/**/*.py config/*.py'),
  runFiles: anywhere('{doctype,page}/*/*.py'),
  entries: [
    { files: anywhere('{patches,report}/**/*.py'), names: ['execute'] },
    { files: anywhere('commands.py commands/__init__.py'), names: ['commands'] },
    {
      files: anywhere('{web_form,notification,web_template,print_format}/*/*.py'),
      names: words('get_context get_list_context'),
    },
    {
      files: anywhere('doctype/*/*.py'),
      names:
        words(`on_doctype_update get_{data,list_context,timeline_data,context,permission_query_conditions,children} has_{,website_}permission
        {,IGNORE_,EXTRA_}{test,TEST}_* _make_test_records form_grid_templates exclude_from_linked_with`),
    },
  ],
};
