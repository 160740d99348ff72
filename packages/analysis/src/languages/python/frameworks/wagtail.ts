// Wagtail imports the hooks and image formats of each Django application.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { anywhere, packages } from './patterns.ts';

export const wagtail: FrameworkRule = {
  name: 'Wagtail',
  enabledBy: packages('wagtail'),
  covers: words('wagtail modelcluster django_modelcluster willow wagtailfontawesome* wagtail_font_awesome_svg'),
  runFiles: anywhere('{wagtail_hooks,image_formats}.py wagtail_hooks/__init__.py'),
};
