// Commands of click and Typer.
import { type FrameworkRule, words } from '../../../graph/framework-rule.ts';
import { base, PUBLIC, packages } from './patterns.ts';

export const click: FrameworkRule = {
  name: 'click or typer',
  enabledBy: packages('click typer rich_click'),
  covers: words('click typer typer_slim rich_click'),
  entries: [{ decorators: words('command group callback result_callback') }],
  plainBases: words('ParamType'),
  knownBases: [
    base(
      'click',
      '*',
      `${PUBLIC} _check_version _clamp _close_* _default_map_* _describe_* _hide_* _infer_* _main_* _make_* _normalized_*
       _parse_* _pick_* _resolve_* _try_* _validate`,
    ),
  ],
};
